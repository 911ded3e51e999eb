import type { ReactElement } from "react";
import type { Hit } from "../../api/schema";
import { keyOf, MOST_TICKS, setTicked, tickOf, useTicks, type Tick } from "./ticks";

export function TickInput({ tick }: { tick: Tick }): ReactElement {
  const ticks = useTicks();
  const key = keyOf(tick);
  const isTicked = ticks.some((each) => keyOf(each) === key);
  return (
    <input
      type="checkbox"
      aria-label={`Tick ${tick.label}`}
      checked={isTicked}
      disabled={!isTicked && ticks.length >= MOST_TICKS}
      onChange={({ target }) => setTicked(tick, target.checked)}
    />
  );
}

/** The check box of a card, or of a game in the explorer. */
export function TickBox({ hit }: { hit: Hit }): ReactElement {
  return (
    <label className="tick" title="Tick it to save or export it">
      <TickInput tick={tickOf(hit)} />
    </label>
  );
}
