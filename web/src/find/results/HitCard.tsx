import { memo, type ReactElement } from "react";
import type { Hit, Side } from "../../api/schema";
import { parseBoard } from "../../board/squares";
import { StaticBoard } from "../../board/StaticBoard";
import { Link, SiteLink } from "../../common/Link";
import { capitalised } from "../../common/words";
import { TickBox } from "../keep/TickBox";
import { detailsOf, Players, titleOf } from "../Players";
import { HitLine } from "./HitLine";

const TRANSFORMS: Record<string, string> = {
  flip: "colours reversed",
  mirror: "mirrored left to right",
  rotate: "the board was turned half round",
  shift: "elsewhere on the board",
};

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
  hasDrawing,
  hasRound,
  commentWords,
}: {
  hit: Hit;
  side: Side;
  href: string;
  /** Without a drawing, there is nothing that a hit could be the reverse of. */
  hasDrawing: boolean;
  hasRound: boolean;
  /** What the search asks of a comment. */
  commentWords?: string;
}): ReactElement {
  const differences = hit.differences ?? [];
  const reasons = [
    ...(hasDrawing ? hit.transform : []).map((name) => TRANSFORMS[name] ?? name),
    ...(hit.move_difference ? [hit.move_difference] : []),
    ...differences.map(({ text }) => text),
  ];
  const moment = hit.move ? `after ${hit.move}` : "at the start";
  return (
    <li className={hit.line ? "card unplayed" : "card"}>
      <StaticBoard
        squares={parseBoard(hit.fen)}
        label={`The position ${moment}`}
        side={side}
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
