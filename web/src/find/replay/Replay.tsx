import { useQuery } from "@tanstack/react-query";
import { useCallback, useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import { api } from "../../api/client";
import type { Side } from "../../api/schema";
import { differingSquares, otherSide, parseBoard } from "../../board/squares";
import { StaticBoard } from "../../board/StaticBoard";
import { download } from "../../common/download";
import { SiteLink } from "../../common/Link";
import { addressWith, navigate, returnTo } from "../../common/location";
import { Problem } from "../../common/Problem";
import { NO_REPLAY } from "../address";
import { detailsOf, Players, titleOf } from "../Players";
import { MoveList } from "./MoveList";

interface Props {
  id: string;
  parameters: URLSearchParams;
  scope: string[];
  side: Side;
  /** Undefined while the search behind the dialog is still loading. */
  onSearch?: (board: string) => void;
}

export function Replay({ id, parameters, scope, side: firstSide, onSearch }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);
  const { data: game, error } = useQuery({
    queryKey: ["game", id, scope],
    queryFn: ({ signal }) => api.game(id, scope, signal),
  });
  const matched = Number(parameters.get("ply")) || 0;
  const [wanted, setWanted] = useState(Number(parameters.get("at") ?? matched) || 0);
  const keepPlace = useCallback(
    () => navigate(addressWith({ at: wanted === matched ? "" : String(wanted) }), true),
    [wanted, matched],
  );
  useEffect(() => {
    // Browsers limit how often the address can change, and a held key repeats faster than that.
    const timer = setTimeout(keepPlace, 150);
    return () => clearTimeout(timer);
  }, [keepPlace]);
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
      onClose={() => returnTo(addressWith(NO_REPLAY))}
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
        <Problem message={error?.message} />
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
                disabled={!onSearch}
                onClick={() => {
                  keepPlace();
                  onSearch?.(fenAt(ply).split(" ")[0] ?? "");
                }}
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
