import { useCallback, useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import { api } from "../api/client";
import type { Replay as Game, Side } from "../api/types";
import { differingSquares, otherSide, parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { download } from "../common/download";
import { SiteLink } from "../common/Link";
import { Problem } from "../common/Problem";
import { useAnswer } from "../common/useAnswer";
import { detailsOf, Players, titleOf } from "./Players";

interface Props {
  id: string;
  /** Where the search matched. */
  ply: number;
  side: Side;
  onSearch: (board: string) => void;
  onClose: () => void;
}

function MoveList({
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
    <ol className="moves" aria-label="Moves" ref={list}>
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

export function Replay({ id, ply: matched, side: firstSide, onSearch, onClose }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);
  const { value: game, error } = useAnswer(useCallback((signal) => api.game(id, signal), [id]));
  const [wanted, setWanted] = useState(matched);
  const [side, setSide] = useState(firstSide);

  const last = game?.moves.length ?? 0;
  const ply = Math.max(0, Math.min(wanted, last));
  const fenAt = (at: number): string => game?.moves[at - 1]?.fen ?? game?.start_fen ?? "";
  const move = game?.moves[ply - 1];
  const steps = [
    { key: "Home", label: "Start", sign: "«", to: 0 },
    { key: "ArrowLeft", label: "Previous move", sign: "‹", to: Math.max(ply - 1, 0) },
    { key: "ArrowRight", label: "Next move", sign: "›", to: Math.min(ply + 1, last) },
    { key: "End", label: "End", sign: "»", to: last },
  ];
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = steps.find(({ key }) => key === event.key);
    if (!step || event.altKey) return;
    event.preventDefault();
    setWanted(step.to);
  };

  return (
    <dialog
      ref={dialog}
      className="replay"
      aria-label={game ? titleOf(game) : "Game"}
      onClose={onClose}
      onKeyDown={onKeyDown}
      onClick={({ target }) => {
        if (target === dialog.current) dialog.current.close();
      }}
    >
      <div className="replay-body">
        <header className="row">
          <h2 className="grow">
            {game && (
              <>
                <Players game={game} />
                <span className="quiet block">{detailsOf(game)}</span>
              </>
            )}
          </h2>
          <button type="button" className="plain" aria-label="Close" onClick={() => dialog.current?.close()}>
            ✕
          </button>
        </header>
        <Problem message={error} />
        {!game && !error && <p className="quiet">Loading…</p>}
        {game && (
          <>
            <div className="stack replay-board">
              <StaticBoard
                squares={parseBoard(fenAt(ply))}
                label={`Position: ${fenAt(ply)}`}
                side={side}
                marked={differingSquares(parseBoard(fenAt(ply)), parseBoard(fenAt(ply - 1)))}
                coordinates
              />
              <div className="row steps">
                {steps.map(({ label, sign, to }) => (
                  <button
                    key={label}
                    type="button"
                    aria-label={label}
                    aria-disabled={to === ply}
                    onClick={() => setWanted(to)}
                  >
                    {sign}
                  </button>
                ))}
                <button type="button" aria-label="Turn the board" onClick={() => setSide(otherSide(side))}>
                  ⇅
                </button>
              </div>
              <p className="unseen" aria-live="polite">
                {move ? move.number + move.san : "The start"}
              </p>
            </div>
            <div className="stack replay-side">
              <MoveList game={game} ply={ply} matched={matched} onPly={setWanted} />
              {game.truncated && (
                <p className="quiet">The record goes on past a move that could not be read.</p>
              )}
              <button
                type="button"
                className="primary"
                onClick={() => onSearch(fenAt(ply).split(" ")[0] ?? "")}
              >
                Search from this position
              </button>
              <button type="button" onClick={() => download(`${titleOf(game)}.pgn`, game.pgn)}>
                Download PGN
              </button>
              <SiteLink url={game.url} />
            </div>
          </>
        )}
      </div>
    </dialog>
  );
}
