import { Fragment, memo, type CSSProperties, type ReactElement } from "react";
import { MoveText } from "./MoveText";
import type { Row } from "./rows";
import { commentOf, isByBlack, type Position } from "./tree";

/** Deeper variations are indented no further, so that their moves keep some room. */
const DEEPEST_INDENT = 8;

export interface Highlights {
  current?: Position;
  hit?: Position;
}

interface Props extends Highlights {
  row: Row;
  onPick: (position: Position) => void;
}

function Comment({ text }: { text?: string }): ReactElement | null {
  return text ? (
    <>
      <span className="comment" dir="auto">
        {text}
      </span>{" "}
    </>
  ) : null;
}

export const MoveRow = memo(function MoveRow({ row, current, hit, onPick }: Props): ReactElement {
  const { depth, isOpening, positions } = row;
  const indent = { "--depth": Math.min(depth, DEEPEST_INDENT) } as CSSProperties;
  return (
    <div
      className={depth === 0 ? "main-line" : isOpening ? "variation opening" : "variation"}
      style={depth === 0 ? undefined : indent}
    >
      {isOpening && <span className="unseen">Variation: </span>}
      {positions.map((position, at) => {
        const before = positions[at - 1];
        const isBlack = isByBlack(position);
        return (
          <Fragment key={at}>
            <Comment text={position.introduction} />
            {position.move && (
              <button
                type="button"
                tabIndex={-1}
                className={`plain${isBlack ? " by-black" : ""}${position === hit ? " matched" : ""}`}
                aria-current={position === current ? "step" : undefined}
                onClick={() => onPick(position)}
              >
                <MoveText position={position} hasNumber={!isBlack || !before || commentOf(before) !== ""} />
              </button>
            )}{" "}
            <Comment text={commentOf(position)} />
          </Fragment>
        );
      })}
    </div>
  );
});
