import type { ReactElement } from "react";
import type { Hit } from "../../api/schema";
import { Link } from "../../common/Link";
import { TickBox } from "../keep/TickBox";
import { detailsOf, Players, titleOf } from "../Players";
import { HitLine } from "../results/HitLine";

/** A hit without its board, which would be the explorer's own. */
export function GameRow({ hit, href }: { hit: Hit; href: string }): ReactElement {
  return (
    <li className={hit.line ? "game-row unplayed" : "game-row"}>
      <Link href={href} className="cover" aria-label={`Replay ${titleOf(hit)}`}>
        <Players game={hit} />
      </Link>
      <span className="quiet details" title={detailsOf(hit)}>
        {detailsOf(hit)}
        {hit.transform.includes("flip") && " · colours reversed"}
        {hit.transform.includes("mirror") && " · mirrored"}
      </span>
      <span className="played-next" title="The next move">
        {hit.next_move}
      </span>
      <HitLine hit={hit} />
      <TickBox hit={hit} />
    </li>
  );
}
