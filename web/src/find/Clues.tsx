import type { ReactElement } from "react";
import { labelOf } from "../api/labels";
import { Chip } from "../common/Chip";
import { listIn, toggled, type Change } from "./address";
import { ENDINGS, FIELDS, MOMENTS, motifLabel, motifsIn, withMotifToggled } from "./options";

/** All that narrows the search and is not on the board. A click drops one. */
export function Clues({
  parameters,
  onChange,
}: {
  parameters: URLSearchParams;
  onChange: Change;
}): ReactElement | null {
  const endings = listIn(parameters, "ended");
  const clues = [
    ...motifsIn(parameters).map((name) => ({
      text: motifLabel(name),
      without: withMotifToggled(parameters, name),
    })),
    ...endings.map((name) => ({ text: ENDINGS[name] ?? name, without: { ended: toggled(endings, name) } })),
    ...["mine", ...MOMENTS]
      .filter((name) => parameters.has(name))
      .map((name) => ({ text: labelOf(name), without: { [name]: "" } })),
    ...[{ name: "move", choices: undefined }, { name: "where", choices: undefined }, ...FIELDS].flatMap(
      ({ name, choices }) => {
        const value = parameters.get(name);
        return value
          ? { text: `${labelOf(name)}: ${choices?.[value] ?? value}`, without: { [name]: "" } }
          : [];
      },
    ),
  ];
  return clues.length === 0 ? null : (
    <div className="row wrap chips clues" role="group" aria-label="Your clues">
      {clues.map(({ text, without }) => (
        <Chip key={text} aria-label={`Drop ${text}`} title={text} onClick={() => onChange(without)}>
          <span>{text}</span> ✕
        </Chip>
      ))}
    </div>
  );
}
