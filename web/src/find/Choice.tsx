import type { ReactElement, SelectHTMLAttributes } from "react";

interface Props extends Omit<SelectHTMLAttributes<HTMLSelectElement>, "onChange"> {
  value: string;
  /** Labels by value. An address may hold a value that is not among them. */
  choices: Record<string, string>;
  onChange: (value: string) => void;
}

export function Choice({ choices, onChange, ...rest }: Props): ReactElement {
  return (
    <select onChange={({ target }) => onChange(target.value)} {...rest}>
      {Object.entries({ [rest.value]: rest.value, ...choices })
        .sort(([a], [b]) => Object.keys(choices).indexOf(a) - Object.keys(choices).indexOf(b))
        .map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
    </select>
  );
}
