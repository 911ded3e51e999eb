import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, type ReactElement } from "react";
import { api } from "../../api/client";
import type { Replay as Game } from "../../api/schema";
import { addressWith, returnTo } from "../../common/location";
import { Problem } from "../../common/Problem";
import { NO_REPLAY } from "../address";
import { detailsOf, Players, titleOf } from "../Players";
import { GameView, type ViewProps } from "./GameView";
import { hasClocks } from "./ReplayBoard";

interface Props extends ViewProps {
  id: string;
  scope: string[];
}

const isAnnotated = (game: Game): boolean =>
  game.variations.length > 0 || [game, ...game.moves].some(({ comment }) => comment);

export function Replay({ id, scope, ...view }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);
  const {
    data: game,
    dataUpdatedAt,
    error,
  } = useQuery({
    queryKey: ["game", id, scope],
    queryFn: ({ signal }) => api.game(id, scope, signal),
  });

  return (
    <dialog
      ref={dialog}
      className={`replay${game && isAnnotated(game) ? " annotated" : ""}${game && hasClocks(game) ? " timed" : ""}`}
      aria-label={game ? titleOf(game) : "Game"}
      onClose={() => returnTo(addressWith(NO_REPLAY))}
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
        {game && <GameView key={dataUpdatedAt} game={game} {...view} />}
      </div>
    </dialog>
  );
}
