import { useEffect, type ReactElement } from "react";
import { isWorthRetrying } from "../../api/errors";
import { Problem } from "../../common/Problem";
import type { Change } from "../address";
import { newBoardConditions } from "../story/boardConditions";
import type { Pattern } from "../usePattern";
import { LineMoves } from "./LineMoves";
import { PlayBoard } from "./PlayBoard";
import type { Explorer } from "./useExplorer";
import type { Line } from "./useLine";

const STEPS = [
  { label: "First position", sign: "«", plyFrom: () => 0 },
  { label: "Back", sign: "‹", key: "ArrowLeft", plyFrom: (ply: number) => ply - 1 },
  { label: "Forward", sign: "›", key: "ArrowRight", plyFrom: (ply: number) => ply + 1 },
];

function useStepKeys({ ply, goTo }: Line): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { key, target } = event;
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const isTaken = target instanceof Element && target.closest("input, textarea, select, .promotion");
      const step = STEPS.find((each) => each.key === key);
      if (!step || isTaken || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      goTo(step.plyFrom(ply));
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [ply, goTo]);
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
  useStepKeys(line);
  return (
    <div className="stack find-board">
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
