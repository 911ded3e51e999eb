// The ways to walk a game's tree.
import { backTo, nextInLine, type Position } from "./tree";

export interface Place {
  current: Position;
  /** At a fork, going forward leads towards this later position. So a step back can be taken back. */
  ahead?: Position;
}

export type Step = (place: Place) => Place;

/** The position that a step forward leads to. */
export const nextOf = ({ current, ahead }: Place): Position | undefined =>
  ahead && ahead.ply > current.ply ? backTo(ahead, ({ parent }) => parent === current) : current.children[0];

/** Whether the user has a choice here, or can only go on in a variation. */
export const isFork = (position: Position): boolean =>
  position.children.length > (nextInLine(position) ? 1 : 0);

/** Goes to an earlier position, and remembers the way. */
const backUntil =
  (test: (position: Position) => boolean): Step =>
  ({ current, ahead }) => ({
    current: backTo(current.parent ?? current, test),
    ahead: ahead && ahead.ply > current.ply ? ahead : current,
  });

export const back = backUntil(() => true);
export const toPreviousFork = backUntil(isFork);
export const toStart: Step = ({ current }) => ({ current: backTo(current, () => false) });
export const toMainLine: Step = ({ current }) => ({ current: backTo(current, ({ isPlayed }) => isPlayed) });

export const forward: Step = (place) => ({ ...place, current: nextOf(place) ?? place.current });

export const toNextFork: Step = (from) => {
  let place = forward(from);
  while (place.current.children.length > 0 && !isFork(place.current)) place = forward(place);
  return place;
};

export const toEnd: Step = ({ current, ahead }) => {
  let end = ahead && ahead.ply > current.ply ? ahead : current;
  for (let next = nextInLine(end); next; next = nextInLine(end)) end = next;
  return { current: end };
};

const beside = (position: Position, by: number): Position | undefined => {
  const all = position.parent?.children ?? [];
  return all.at((all.indexOf(position) + by) % all.length);
};

/** Chooses another of the moves that follow. */
const choose =
  (by: number): Step =>
  (place) => {
    const next = nextOf(place);
    return next && isFork(place.current) ? { ...place, ahead: beside(next, by) } : place;
  };

/** Goes to the first move of a neighbouring line, at the last fork. */
const switchLine =
  (by: number): Step =>
  (place) => {
    const first = backTo(place.current, ({ parent }) => (parent?.children.length ?? 0) > 1);
    const other = beside(first, by);
    return other ? { current: other } : place;
  };

const KEYS: Record<string, Step> = {
  ArrowLeft: back,
  ArrowRight: forward,
  Home: toStart,
  End: toEnd,
  m: toMainLine,
  M: toMainLine,
};
const FORK_KEYS: Record<string, Step> = { ArrowUp: choose(-1), ArrowDown: choose(1) };
const SHIFTED_KEYS: Record<string, Step> = {
  ArrowLeft: toPreviousFork,
  ArrowRight: toNextFork,
  ArrowUp: switchLine(-1),
  ArrowDown: switchLine(1),
};

/** Away from a fork, the up and down keys are left to scroll the moves. */
export function stepFor(event: KeyboardEvent, { current }: Place): Step | undefined {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (altKey || ctrlKey || metaKey) return undefined;
  return (
    (shiftKey ? SHIFTED_KEYS[key] : undefined) ?? KEYS[key] ?? (isFork(current) ? FORK_KEYS[key] : undefined)
  );
}
