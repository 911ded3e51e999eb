import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api } from "../../api/client";
import { hasStatus } from "../../api/errors";
import type { Replay as Game } from "../../api/schema";
import { addressWith, returnTo } from "../../common/location";
import { CloseButton, Modal } from "../../common/Modal";
import { Problem } from "../../common/Problem";
import { NO_REPLAY } from "../address";
import { detailsOf, Players, titleOf } from "../Players";
import { GameView, type ViewProps } from "./GameView";
import { hasClocks } from "./ReplayBoard";

const UNREADABLE_LINK =
  "This link holds no game that can be read. It may have been cut short on its way to you.";

const isAnnotated = (game: Game): boolean =>
  game.variations.length > 0 || [game, ...game.moves].some(({ comment }) => comment);

export function Replay(view: ViewProps): ReactElement {
  const { source } = view;
  const {
    data: game,
    dataUpdatedAt,
    error,
  } = useQuery({
    queryKey: ["game", source],
    queryFn: ({ signal }) =>
      "pgn" in source ? api.replay(source.pgn, signal) : api.game(source.id, source.in, signal),
  });

  return (
    <Modal
      className={`replay${game && isAnnotated(game) ? " annotated" : ""}${game && hasClocks(game) ? " timed" : ""}`}
      label={game ? titleOf(game) : "Game"}
      onClose={() => returnTo(addressWith(NO_REPLAY))}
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
          <CloseButton />
        </header>
        <Problem message={"pgn" in source && hasStatus(error, 400) ? UNREADABLE_LINK : error?.message} />
        {!game && !error && <p className="quiet">Loading…</p>}
        {game && <GameView key={dataUpdatedAt} game={game} {...view} />}
      </div>
    </Modal>
  );
}
