import { useEffect, useRef, type ReactElement } from "react";
import { isWorthRetrying } from "../../api/errors";
import { Problem } from "../../common/Problem";
import type { Change } from "../address";
import { newBoardConditions } from "../story/boardConditions";
import type { Pattern } from "../usePattern";
import { useBoardInView } from "./inView";
import { LineMoves } from "./LineMoves";
import { PlayBoard } from "./PlayBoard";
import type { Explorer } from "./useExplorer";
import type { Line } from "./useLine";

const STEPS = [
  { label: "First position", sign: "«", key: "Home", plyFrom: () => 0 },
  { label: "Back", sign: "‹", key: "ArrowLeft", plyFrom: (ply: number) => ply - 1 },
  { label: "Forward", sign: "›", key: "ArrowRight", plyFrom: (ply: number) => ply + 1 },
];

function useStepKeys({ positions, ply, goTo }: Line): void {
  const last = positions.length - 1;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { key, target } = event;
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const isTaken = target instanceof Element && target.closest("input, textarea, select, .promotion");
      const to = key === "End" ? last : STEPS.find((each) => each.key === key)?.plyFrom(ply);
      if (to === undefined || isTaken || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      goTo(to);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [ply, last, goTo]);
}

interface Props {
  explorer: Explorer;
  pattern: Pattern;
  conditions: string[];
  onChange: Change;
}

/** The explorer's board, with its moves and its buttons. */
export function ExplorerBoard({ explorer, pattern, conditions, onChange }: Props): ReactElement {
  const { line, turnBoard } = explorer;
  const { positions, ply } = line;
  const root = useRef<HTMLDivElement>(null);
  useStepKeys(line);
  useBoardInView(root, positions[ply]?.pattern);
  return (
    <div className="stack find-board" ref={root}>
      <PlayBoard explorer={explorer} drawn={pattern.squares} />
      <div className="row tools line-tools">
        {STEPS.map(({ label, sign, plyFrom }) => (
          <button
            key={label}
            type="button"
            className="sign"
            aria-label={label}
            title={label}
            aria-disabled={plyFrom(ply) === ply || !positions[plyFrom(ply)]}
            onClick={() => line.goTo(plyFrom(ply))}
          >
            {sign}
          </button>
        ))}
        <button
          type="button"
          className="sign"
          aria-label="Other side"
          title="See the board from the other side"
          onClick={turnBoard}
        >
          ⇅
        </button>
        <button
          type="button"
          title="Move pieces freely, and take off those that you are not sure of"
          onClick={() => onChange({ edit: "1", side: explorer.side === "black" ? "black" : "" })}
        >
          Edit board
        </button>
        <button
          type="button"
          onClick={() => onChange({ pattern: pattern.textFor({}), ...newBoardConditions(conditions) })}
        >
          Clear
        </button>
      </div>
      <LineMoves line={line} />
      <Problem message={line.error?.message} onRetry={isWorthRetrying(line.error) ? line.retry : undefined} />
    </div>
  );
}
