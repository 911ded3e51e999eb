import type { InputHTMLAttributes, ReactElement } from "react";
import type { Change } from "./address";

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, "onChange"> {
  name: string;
  label: string;
  values: string[];
  onChange: Change;
}

/** One text field for each value of a parameter that may repeat, or one empty field if it has none. */
export function ParameterInputs({ name, label, values, onChange, ...rest }: Props): ReactElement {
  const shown = values.length > 0 ? values : [""];
  return (
    <>
      {shown.map((value, at) => (
        <input
          key={at}
          aria-label={at === 0 ? label : `${label} ${at + 1}`}
          value={value}
          onChange={({ target }) =>
            onChange({ [name]: shown.map((old, place) => (place === at ? target.value : old)) }, true)
          }
          {...rest}
        />
      ))}
    </>
  );
}
