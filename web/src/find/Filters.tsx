import type { ReactElement } from "react";
import { labelOf } from "../api/labels";
import { Chip } from "../common/Chip";
import { cleared, type Change } from "./address";
import { Choice } from "./Choice";
import { NameInput } from "./NameInput";
import { FIELDS, FILTERS, POSITION_FLAGS } from "./options";
import { ParameterInputs } from "./ParameterInputs";

interface Props {
  parameters: URLSearchParams;
  scope: string[];
  onChange: Change;
}

export function Filters({ parameters, scope, onChange }: Props): ReactElement {
  return (
    <section className="panel stack" aria-label="Filters">
      <div className="fields">
        {FIELDS.map(({ name, example, choices, completes }) => {
          const values = parameters.getAll(name);
          const value = values.join();
          return completes ? (
            <NameInput
              key={name}
              label={labelOf(name)}
              kind={completes}
              {...{ name, value, example, scope, onChange }}
            />
          ) : (
            <label key={name} className="field">
              <span>{labelOf(name)}</span>
              {choices ? (
                <Choice
                  value={value}
                  choices={{ "": "Any", ...choices }}
                  onChange={(next) => onChange({ [name]: next })}
                />
              ) : (
                <ParameterInputs
                  label={labelOf(name)}
                  placeholder={example}
                  {...{ name, values, onChange }}
                />
              )}
            </label>
          );
        })}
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
