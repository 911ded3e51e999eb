import { useLayoutEffect, useRef, type ReactElement } from "react";
import { MoveText } from "./MoveText";
import { forward, isFork, nextOf, type Place, type Step } from "./steps";

/** The choice of moves where the game branches. The one that a step forward would take is highlighted. */
export function Fork({ place, onStep }: { place: Place; onStep: (step: Step) => void }): ReactElement | null {
  const next = nextOf(place);
  const chosen = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // The choices may need more room than they have. Only they scroll, and not the dialog.
    const button = chosen.current;
    button?.parentElement?.scrollTo(
      button.offsetLeft - button.offsetWidth,
      button.offsetTop - button.offsetHeight,
    );
  }, [next]);
  if (!isFork(place.current)) return null;
  return (
    <div className="row wrap chips fork" role="group" aria-label="Choose the next move">
      {place.current.children.map((child) => (
        <button
          key={child.fen}
          ref={child === next ? chosen : undefined}
          type="button"
          className={`${child.isPlayed ? "played" : "unplayed"}${child === next ? " chosen" : ""}`}
          onClick={() => onStep(child === next ? forward : () => ({ current: child }))}
        >
          <MoveText position={child} hasNumber />
          {!child.isPlayed && <span className="unseen">, a variation</span>}
        </button>
      ))}
    </div>
  );
}
