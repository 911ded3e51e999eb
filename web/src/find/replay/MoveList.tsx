import { memo, useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactElement } from "react";
import { MoveRow, type Highlights } from "./MoveRow";
import { rowsOf, type Row } from "./rows";
import type { Position } from "./tree";

/** A repertoire has thousands of rows, so they are drawn in blocks, each when it is first needed. */
const BLOCK_ROWS = 60;
/** A guess at a row's height, in rem, for a block that is not drawn yet. */
const ROW_HEIGHT = 2.5;

interface BlockProps extends Highlights {
  rows: Row[];
  /** Whether it has the current move, or is next to the block that does. */
  isNear: boolean;
  onPick: (position: Position) => void;
}

const Block = memo(function Block({ rows, isNear, current, hit, onPick }: BlockProps): ReactElement {
  const [isDrawn, setDrawn] = useState(isNear);
  if (isNear && !isDrawn) setDrawn(true);
  const gap = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isDrawn || !gap.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setDrawn(true),
      { root: gap.current.parentElement, rootMargin: "600px" },
    );
    observer.observe(gap.current);
    return () => observer.disconnect();
  }, [isDrawn]);

  if (!isDrawn) return <div ref={gap} style={{ height: `${ROW_HEIGHT * rows.length}rem` }} />;
  const within = ({ positions }: Row, position?: Position): Position | undefined =>
    positions.find((each) => each === position);
  return (
    <div>
      {rows.map((row, at) => (
        <MoveRow key={at} current={within(row, current)} hit={within(row, hit)} {...{ row, onPick }} />
      ))}
    </div>
  );
});

function blocksOf(start: Position): { blocks: Row[][]; blockOf: Map<Position, number> } {
  const rows = rowsOf(start);
  const blocks: Row[][] = [];
  const blockOf = new Map<Position, number>();
  for (let at = 0; at < rows.length; at += BLOCK_ROWS) {
    const block = rows.slice(at, at + BLOCK_ROWS);
    for (const position of block.flatMap(({ positions }) => positions)) blockOf.set(position, blocks.length);
    blocks.push(block);
  }
  return { blocks, blockOf };
}

/** Centres the current move with its comment. Only the list scrolls, or a phone would lose sight of the board. */
function scrollToCurrent(list: HTMLElement): void {
  const move = list.querySelector("[aria-current]");
  if (!move) {
    list.scrollTop = 0;
    return;
  }
  const last = move.nextElementSibling?.matches(".comment") ? move.nextElementSibling : move;
  const { top } = move.getBoundingClientRect();
  const spare = list.clientHeight - (last.getBoundingClientRect().bottom - top);
  list.scrollTop += top - list.getBoundingClientRect().top - Math.max(spare / 2, 4);
}

interface Props extends Required<Highlights> {
  start: Position;
  onPick: (position: Position) => void;
}

/** The whole record: the main line in two columns, with its comments and variations between the moves. */
export function MoveList({ start, current, hit, onPick }: Props): ReactElement {
  const { blocks, blockOf } = useMemo(() => blocksOf(start), [start]);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!list.current) return;
    scrollToCurrent(list.current);
    // A step can remove the button that was pressed for it, which leaves the focus outside the dialog.
    if (document.activeElement === document.body) list.current.focus({ preventScroll: true });
  }, [current]);

  const [currentBlock = 0, hitBlock] = [blockOf.get(current), blockOf.get(hit)];
  return (
    <div className="moves" role="group" aria-label="Moves" tabIndex={0} ref={list}>
      {blocks.map((rows, at) => (
        <Block
          key={at}
          isNear={Math.abs(at - currentBlock) <= 1}
          current={at === currentBlock ? current : undefined}
          hit={at === hitBlock ? hit : undefined}
          {...{ rows, onPick }}
        />
      ))}
    </div>
  );
}
