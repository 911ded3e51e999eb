import { useEffect, useRef, type ReactElement } from "react";
import type { Replay as Game } from "../../api/schema";

export function MoveList({
  game,
  ply,
  matched,
  onPly,
}: {
  game: Game;
  ply: number;
  matched: number;
  onPly: (ply: number) => void;
}): ReactElement {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Only the list scrolls: on a phone the board would otherwise leave the screen.
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (list.current) list.current.scrollTop = (current?.offsetTop ?? 0) - list.current.clientHeight / 2;
  }, [ply]);
  return (
    <ol className="moves" aria-label="Moves" tabIndex={0} ref={list}>
      {game.moves.map((move) => (
        <li key={move.ply} className={move.number.endsWith("...") ? "by-black" : "by-white"}>
          <button
            type="button"
            tabIndex={-1}
            className={move.ply === matched ? "plain matched" : "plain"}
            aria-current={move.ply === ply ? "step" : undefined}
            onClick={() => onPly(move.ply)}
          >
            {(move.ply === 1 || !move.number.endsWith("...")) && (
              <span className="number">{move.number}</span>
            )}
            {move.san}
          </button>
        </li>
      ))}
    </ol>
  );
}
