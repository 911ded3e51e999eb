import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api } from "../../../api/client";
import type { Replay as Game, Side } from "../../../api/schema";
import { SiteLink } from "../../../common/Link";
import { CloseButton, Modal } from "../../../common/Modal";
import { Problem } from "../../../common/Problem";
import { titleOf } from "../../Players";
import { lineTo } from "../address";
import { toEnd } from "../steps";
import { pathTo, type Position } from "../tree";
import { animationOf } from "./animation";
import { isLocalOnly, linkTo, type GameSource } from "./link";
import { moveLabel, pictureOf } from "./painting";
import { useActions } from "./useActions";

/** A row of buttons, by their labels. One without an action is not ready yet. */
function Choices({
  verb,
  actions,
}: {
  verb: string;
  actions: Record<string, (() => void) | undefined>;
}): ReactElement {
  return (
    <div className="row share-choices">
      <span className="quiet" aria-hidden="true">
        {verb}
      </span>
      {Object.entries(actions).map(([label, act]) => (
        <button key={label} type="button" aria-label={`${verb} ${label}`} aria-disabled={!act} onClick={act}>
          {label}
        </button>
      ))}
    </div>
  );
}

interface Props {
  game: Game;
  source: GameSource;
  position: Position;
  side: Side;
  onClose: () => void;
}

/** The ways to take one position of a replay elsewhere. */
export function Share({ game, source, position, side, onClose }: Props): ReactElement {
  const { current: end } = toEnd({ current: position });
  const variation = lineTo(end);
  const place = {
    ply: position.ply,
    variation: variation.join(" "),
    branch: end.ply - variation.length,
    side,
  };
  // This is fetched before it is needed, because Safari allows copying only during the click itself.
  const { data: sharing, error } = useQuery({
    queryKey: ["share", source, place],
    queryFn: ({ signal }) => api.share({ ...source, ...place }, signal),
  });
  const { outcome, copyText, saveFile } = useActions();

  const title = titleOf(game);
  const name = position.move ? `${title}, ${position.move.number}${position.move.san}` : title;
  const animate = (fileName: string, fromPly: number) => (): void => {
    const positions = pathTo(end).slice(fromPly);
    saveFile(`${fileName}.gif`, (onProgress, signal) =>
      animationOf({ game, side, positions, shared: position }, onProgress, signal),
    );
  };

  return (
    <Modal className="share" label="Share" onClose={onClose}>
      <div className="stack">
        <div className="row">
          <h2 className="grow">Share {position.move ? moveLabel(position) : "the start"}</h2>
          <CloseButton />
        </div>
        <Choices
          verb="Copy"
          actions={{
            Link: sharing && (() => copyText("link", linkTo(position, sharing.short_pgn, side))),
            FEN: () => copyText("FEN", position.fen),
            PGN: () => copyText("PGN", game.pgn),
          }}
        />
        <Choices
          verb="Save"
          actions={{
            Picture: () => saveFile(`${name}.png`, () => pictureOf(game, position, side)),
            PGN: () => saveFile(`${title}.pgn`, () => game.pgn),
          }}
        />
        {end.ply > 0 && (
          <Choices
            verb="Animate"
            actions={{
              "All moves": animate(title, 0),
              // It begins one move earlier, so that the shared move is seen being played.
              ...(position.ply > 1 && { "From here": animate(name, position.ply - 1) }),
            }}
          />
        )}
        <div className="row wrap share-links">
          {sharing?.analysis && (
            <a className="site-link" href={sharing.analysis} target="_blank" rel="noreferrer">
              Analyse on Lichess ↗
            </a>
          )}
          {(sharing ?? error) && <SiteLink url={sharing?.link ?? game.url} />}
        </div>
        <p className="quiet">
          The link holds the players and the moves, but no comments.
          {isLocalOnly() && " It opens only on this computer, so send others the link to Lichess."}
        </p>
        <Problem message={outcome.error ?? error?.message} />
        {outcome.uncopied && (
          <textarea
            aria-label="Text to copy"
            readOnly
            value={outcome.uncopied}
            onFocus={({ target }) => target.select()}
          />
        )}
        <div className="share-outcome">
          {outcome.progress !== undefined && (
            <progress aria-label="Making the file" value={outcome.progress} />
          )}
          <p role="status">{outcome.message}</p>
        </div>
      </div>
    </Modal>
  );
}
