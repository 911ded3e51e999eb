import type { ReactElement } from "react";
import { labelOf } from "../api/labels";
import { Chip } from "../common/Chip";
import type { Library } from "../library/useLibrary";
import type { Change } from "./address";
import { Choice } from "./Choice";
import { TRANSFORMS } from "./options";

export type Panel = "story" | "filters";

interface Props {
  parameters: URLSearchParams;
  library: Library;
  panel?: Panel;
  /** Transforms that are shown only while they are on. */
  needless: string[];
  onPanel: (panel?: Panel) => void;
  onChange: Change;
  onTransform: Change;
}

export function OptionBar({
  parameters,
  library: { collections = [], accounts },
  panel,
  needless,
  onPanel,
  onChange,
  onTransform,
}: Props): ReactElement {
  const opener = (name: Panel, label: string): ReactElement => (
    <Chip aria-expanded={panel === name} onClick={() => onPanel(panel === name ? undefined : name)}>
      {label} <span aria-hidden="true">{panel === name ? "▴" : "▾"}</span>
    </Chip>
  );
  // A search in words often has no squares to turn or to move.
  const hasSquares = ["pattern", "move", "material", "where"].some((name) => parameters.has(name));
  const transforms = TRANSFORMS.filter(
    (name) => parameters.has(name) || ((!parameters.has("fuzzy") || hasSquares) && !needless.includes(name)),
  );
  return (
    <div className="row wrap chips" role="group" aria-label="Options">
      {opener("story", "What happened?")}
      {opener("filters", "Filters")}
      {transforms.map((name) => (
        <Chip
          key={name}
          pressed={parameters.has(name)}
          onClick={() => onTransform({ [name]: parameters.has(name) ? "" : "1" })}
        >
          {labelOf(name)}
        </Chip>
      ))}
      <Chip
        pressed={parameters.has("variations")}
        title="Also search the lines that were not played, as in a repertoire or a study"
        onClick={() => onChange({ variations: parameters.has("variations") ? "" : "1" })}
      >
        {labelOf("variations")}
      </Chip>
      {(collections.length > 1 || parameters.has("in")) && (
        <Choice
          className="chip"
          aria-label="Collection"
          value={parameters.get("in") ?? ""}
          choices={{
            "": accounts.length > 0 ? "Your accounts" : "All collections",
            ...Object.fromEntries(collections.map(({ name }) => [name, name])),
          }}
          onChange={(name) => onChange({ in: name })}
        />
      )}
    </div>
  );
}
