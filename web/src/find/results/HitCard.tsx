import { memo, type ReactElement } from "react";
import type { Hit, Side } from "../../api/schema";
import { parseBoard } from "../../board/squares";
import { StaticBoard } from "../../board/StaticBoard";
import { Link, SiteLink } from "../../common/Link";
import { capitalised, counted } from "../../common/words";
import { TickBox } from "../keep/TickBox";
import { ownSide } from "../ownSide";
import { detailsOf, Players, titleOf } from "../Players";
import { HitLine } from "./HitLine";

const TRANSFORMS: Record<string, string> = {
  flip: "colours reversed",
  mirror: "mirrored left to right",
  rotate: "the board was turned half round",
  shift: "elsewhere on the board",
};

/**
 * Which of a hit's transforms its card tells of. Colours are the reverse only of something drawn, and a game is
 * mirrored or shifted only beside squares that the search names.
 */
export type Told = "all" | "of squares" | "none";

/** The most characters of a comment that come before the searched words. */
const LEAD = 40;

/** A card has room for a few lines, so a long comment is shown from just before the searched words. */
function excerptOf(comment: string, words = ""): string {
  const [word = ""] = /[\p{L}\p{N}]+/u.exec(words.toLowerCase()) ?? [];
  const at = comment.toLowerCase().indexOf(word);
  if (at <= LEAD) return comment;
  const space = comment.slice(at - LEAD, at).search(/\s/);
  return `…${comment.slice(space < 0 ? at : at - LEAD + space + 1)}`;
}

export const HitCard = memo(function HitCard({
  hit,
  side,
  href,
  transforms,
  hasRound,
  commentWords,
}: {
  hit: Hit;
  side: Side;
  href: string;
  transforms: Told;
  hasRound: boolean;
  /** What the search asks of a comment. */
  commentWords?: string;
}): ReactElement {
  const differences = hit.differences ?? [];
  const reasons = [
    ...hit.transform
      .filter((name) => transforms === "all" || (transforms === "of squares" && name !== "flip"))
      .map((name) => TRANSFORMS[name] ?? name),
    ...(hit.move_difference ? [hit.move_difference] : []),
    ...differences.map(({ text }) => text),
  ];
  const moment = hit.move ? `after ${hit.move}` : "at the start";
  return (
    <li className={hit.line ? "card unplayed" : "card"}>
      <StaticBoard
        squares={parseBoard(hit.fen)}
        label={`The position ${moment}`}
        side={ownSide(hit) ?? side}
        marked={hit.marked}
        differing={differences.flatMap(({ square, found_on }) =>
          square ? [square, found_on ?? square] : [],
        )}
      />
      <div className="card-text">
        <Link href={href} className="cover" aria-label={`Replay ${titleOf(hit)}`}>
          <Players game={hit} />
        </Link>
        <span className="quiet details" title={detailsOf(hit, hasRound)}>
          {detailsOf(hit, hasRound)}
        </span>
        <span className="quiet card-opening" title={hit.opening ?? undefined}>
          {[hit.plies > 0 && counted(Math.ceil(hit.plies / 2), "move"), hit.opening]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <span>{capitalised(moment)}</span>
        <HitLine hit={hit} />
        {hit.comment && (
          <q className="hit-comment" dir="auto">
            {excerptOf(hit.comment, commentWords)}
          </q>
        )}
        {reasons.length > 0 && (
          <ul className="reasons">
            {reasons.map((reason) => (
              <li key={reason}>{capitalised(reason)}</li>
            ))}
          </ul>
        )}
        <SiteLink url={hit.link ?? hit.url} />
      </div>
      <TickBox hit={hit} />
    </li>
  );
});
