import { useEffect, useRef, type ReactElement } from "react";
import type { ExploredPosition } from "../../api/schema";
import { nameOf } from "../../board/squares";
import { Mark } from "../../board/symbols";
import { capitalised } from "../../common/words";

interface Props {
  choices: ExploredPosition[];
  onChoose: (next: ExploredPosition) => void;
  onCancel: () => void;
}

/** Covers the board with the pieces that a pawn can become. A press beside them takes the pawn back. */
export function PromotionChoice({ choices, onChoose, onCancel }: Props): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  // The tap that moved the pawn ends in a click, which must not choose whatever has appeared under the finger.
  const isPressed = useRef(false);
  useEffect(() => {
    const opener = document.activeElement;
    root.current?.querySelector("button")?.focus({ preventScroll: true });
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <div
      ref={root}
      className="promotion"
      role="group"
      aria-label="Promote to"
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
      onPointerDown={({ target, currentTarget }) => {
        isPressed.current = true;
        if (target === currentTarget) onCancel();
      }}
    >
      {choices.map((next) => {
        const role = next.move?.promotion ?? "";
        const piece = next.move?.color === "black" ? role.toLowerCase() : role;
        return (
          <button
            key={piece}
            type="button"
            aria-label={capitalised(nameOf(piece))}
            onClick={({ detail }) => (isPressed.current || detail === 0) && onChoose(next)}
          >
            <svg viewBox="0 0 45 45" aria-hidden="true">
              <Mark symbol={piece} />
            </svg>
          </button>
        );
      })}
    </div>
  );
}
