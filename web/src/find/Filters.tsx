import { Fragment, type ReactElement } from "react";
import { labelOf } from "../api/labels";
import { Chip } from "../common/Chip";
import { cleared, type Change } from "./address";
import { faultIn, type Fault } from "./clues/faults";
import { FaultText } from "./clues/FaultText";
import { FieldInput } from "./FieldInput";
import { FIELDS, FILTERS, POSITION_FLAGS } from "./options";
import { toAddress } from "./request";

interface Props {
  parameters: URLSearchParams;
  scope: string[];
  faults: Fault[];
  onChange: Change;
}

export function Filters({ parameters, scope, faults, onChange }: Props): ReactElement {
  return (
    <section className="panel stack" aria-label="Filters">
      <div className="fields">
        {FIELDS.map((field) => (
          <Fragment key={field.name}>
            <FieldInput
              field={field.choices ? { ...field, choices: { "": "Any", ...field.choices } } : field}
              values={parameters.getAll(field.name)}
              fault={faultIn(faults, field.name)}
              {...{ scope, onChange }}
            />
            <FaultText
              fault={faultIn(faults, field.name)}
              onApply={(changes) => onChange(toAddress(changes))}
            />
          </Fragment>
        ))}
      </div>
      <div className="row wrap chips">
        {POSITION_FLAGS.map((name) => (
          <Chip
            key={name}
            pressed={parameters.has(name)}
            onClick={() => onChange({ [name]: parameters.has(name) ? "" : "1" })}
          >
            {labelOf(name)}
          </Chip>
        ))}
      </div>
      <p className="row quiet">
        <span className="grow">
          “Opponent”, “Playing as”, “Won” and “Lost” are about the player you name, or else the account’s
          owner.
        </span>
        <button
          type="button"
          disabled={!FILTERS.some((name) => parameters.has(name))}
          onClick={() => onChange(cleared(FILTERS))}
        >
          Reset
        </button>
      </p>
    </section>
  );
}
