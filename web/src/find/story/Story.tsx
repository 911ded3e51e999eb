import type { ReactElement } from "react";
import type { Change } from "../address";
import { faultIn, type Fault } from "../clues/faults";
import { NameInput } from "../NameInput";
import { motifsIn } from "../options";
import type { Pattern } from "../usePattern";
import { ConditionBox } from "./ConditionBox";
import { MotifChips } from "./MotifChips";
import { MoveRow } from "./MoveRow";
import { OwnPieces } from "./OwnPieces";

interface Props {
  parameters: URLSearchParams;
  /** The names of the collections to search. Empty for all. */
  scope: string[];
  /** Whether any of them is an account, whose owner is then the user. */
  hasOwners: boolean;
  isDrawing: boolean;
  pattern: Pattern;
  faults: Fault[];
  onDrawing: (isDrawing: boolean) => void;
  onChange: Change;
}

/** The "What happened?" panel: the move, motifs, endings and conditions. */
export function Story({
  parameters,
  scope,
  hasOwners,
  pattern,
  faults,
  onChange,
  ...drawing
}: Props): ReactElement {
  const valueOf = (name: string): string => parameters.get(name) ?? "";
  const conditions = parameters.getAll("where");
  const [firstMotif, ...otherMotifs] = motifsIn(parameters);
  return (
    <section className="panel stack" aria-label="What happened">
      <MoveRow
        search={{ pattern, conditions, moveText: valueOf("move") }}
        fault={faultIn(faults, "move")}
        onChange={onChange}
        {...drawing}
      />
      <MotifChips parameters={parameters} onChange={onChange} />
      {firstMotif && valueOf("pattern") && (
        <label className="row">
          <input
            type="checkbox"
            checked={parameters.has("motif")}
            onChange={({ target }) =>
              onChange(
                target.checked
                  ? { motif: firstMotif, with: otherMotifs }
                  : { motif: "", with: motifsIn(parameters) },
              )
            }
          />
          The first motif is in the position that I drew
        </label>
      )}
      <OwnPieces parameters={parameters} onChange={onChange} />
      {parameters.has("whose") && !hasOwners && (
        <NameInput
          label="Your name in these games"
          kind="players"
          name="player"
          value={valueOf("player")}
          scope={scope}
          onChange={onChange}
        />
      )}
      <ConditionBox conditions={conditions} error={faultIn(faults, "where")?.message} onChange={onChange} />
    </section>
  );
}
