import type { ReactElement } from "react";
import { namesOf, shownAs, toneOf } from "./marks";
import { marksOf, type Position } from "./tree";

/** A move with its marks, as in "12.Nxf7!! ±". */
export function MoveText({ position, hasNumber }: { position: Position; hasNumber: boolean }): ReactElement {
  const marks = marksOf(position);
  const verdict = marks.find(toneOf) ?? "";
  const others = marks.filter((mark) => mark !== verdict);
  return (
    <>
      {hasNumber && <span className="number">{position.move?.number}</span>}
      <span className={toneOf(verdict)} title={namesOf(marks) || undefined}>
        {[(position.move?.san ?? "") + verdict, ...others.map(shownAs)].join(" ")}
      </span>
    </>
  );
}
