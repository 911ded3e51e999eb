import type { ReactElement } from "react";
import { labelOf } from "../api/labels";
import type { Change } from "./address";
import { Choice } from "./Choice";
import { markedBy, type Fault } from "./clues/faults";
import { NameInput } from "./NameInput";
import type { Field } from "./options";
import { ParameterInputs } from "./ParameterInputs";

interface Props {
  field: Field;
  values: string[];
  scope: string[];
  /** What is wrong with the value. The caller shows it, in a `FaultText`. */
  fault?: Fault;
  onChange: Change;
}

/** The labelled control for an option: a menu, a name that completes, or plain text. */
export function FieldInput({ field, values, scope, fault, onChange }: Props): ReactElement {
  const { name, example, choices, completes, label = labelOf(name) } = field;
  const value = values.join();
  if (completes)
    return <NameInput kind={completes} {...{ label, name, value, example, scope, fault, onChange }} />;
  return (
    <label className="field">
      <span>{label}</span>
      {choices ? (
        <Choice
          value={value}
          choices={choices}
          onChange={(next) => onChange({ [name]: next })}
          {...markedBy(fault)}
        />
      ) : (
        <ParameterInputs placeholder={example} {...{ label, name, values, onChange }} {...markedBy(fault)} />
      )}
    </label>
  );
}
