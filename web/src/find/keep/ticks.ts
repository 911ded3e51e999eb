// The hits that the user has ticked. They are in localStorage, so they outlast a search, a reload and the tab.
import type { ChosenHit, Game, Hit } from "../../api/schema";
import { observable, useObserved } from "../../common/observable";
import { titleOf } from "../Players";

const KEY = "dejaboard.ticks";

/** The most that one export takes. */
export const MOST_TICKS = 300;

export interface Tick {
  place: ChosenHit;
  /** Such as "Greco against NN, 1620, after 7.Bxh7+". */
  label: string;
}

function placeOf({ id, ply, line, next_move }: Hit): ChosenHit {
  return line ? { id, ply, line: line.join(" "), next_move } : { id, ply };
}

export const whereIn = (move?: string | null): string => (move ? `after ${move}` : "at the start");

/** `move` is the one that led to the place, with its number. */
export const tickAt = (game: Game, place: ChosenHit, move?: string | null): Tick => ({
  place,
  label: [titleOf(game), game.date?.slice(0, 4), whereIn(move)].filter(Boolean).join(", "),
});

export const tickOf = (hit: Hit): Tick => tickAt(hit, placeOf(hit), hit.move);

/** Two positions of one game are two ticks. A hit's line has its checks, and a replay's does not. */
export const keyOf = ({ place: { id, ply, line } }: Tick): string =>
  [id, ply, line].join(" ").replace(/[+#]/g, "");

function stored(): Tick[] {
  try {
    const ticks = JSON.parse(localStorage.getItem(KEY) ?? "[]") as (Partial<Tick> | null)[];
    return ticks.filter((tick): tick is Tick => typeof tick?.label === "string" && Boolean(tick.place));
  } catch {
    return [];
  }
}

const ticks = observable(stored());
addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && ticks.set(stored()));

export const useTicks = (): Tick[] => useObserved(ticks);

export function setTicks(all: Tick[]): void {
  ticks.set(all);
  localStorage.setItem(KEY, JSON.stringify(all));
}

export function setTicked(tick: Tick, isTicked: boolean): void {
  const others = ticks.get().filter((each) => keyOf(each) !== keyOf(tick));
  setTicks(isTicked ? [...others, tick] : others);
}
