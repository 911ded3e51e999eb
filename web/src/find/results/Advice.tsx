import type { ReactElement } from "react";
import { labelOf } from "../../api/labels";
import type { DroppedClue, Search } from "../../api/schema";
import { nameOf, withSymbol } from "../../board/squares";
import { counted } from "../../common/words";
import type { Change } from "../address";
import type { Pattern } from "../usePattern";

interface Props {
  without: DroppedClue[];
  request: Search;
  pattern: Pattern;
  onChange: Change;
}

/** The clues of a search that found nothing, each with a button that drops it. */
export function Advice({ without, request, pattern, onChange }: Props): ReactElement | null {
  const { squares, zones } = pattern;
  const describe = ({ field, clue }: DroppedClue): [string, () => Record<string, string>] => {
    const square = clue.slice(-2);
    if (field === "pattern" && zones.includes(clue))
      return [
        clue,
        () => ({
          pattern: pattern.textFor(
            squares,
            zones.filter((zone) => zone !== clue),
          ),
        }),
      ];
    if (field === "pattern")
      return [
        `${nameOf(squares[square] ?? "?")} on ${square}`,
        () => ({ pattern: pattern.textFor(withSymbol(squares, square, "?")) }),
      ];
    if (field === "turn" && !request.turn) return [clue, () => ({ pattern: pattern.textFor(squares) })];
    const parameter = field === "side" ? "mine" : field === "move" && !request.move ? "pattern" : field;
    const value = request[field as keyof Search];
    const isShort = typeof value === "string" && value.length <= 20 && field !== "side";
    return [labelOf(field) + (isShort ? `: ${value}` : ""), () => ({ [parameter]: "" })];
  };
  return without.length === 0 ? null : (
    <div className="row wrap chips advice" role="group" aria-label="Clues at fault">
      <span className="quiet">Dropping one clue would help:</span>
      {without.slice(0, 4).map((dropped) => {
        const [name, changes] = describe(dropped);
        return (
          <button key={dropped.clue} type="button" className="chip" onClick={() => onChange(changes())}>
            Drop “{name}” <span className="quiet">{counted(dropped.games, "game")}</span>
          </button>
        );
      })}
    </div>
  );
}
