import { useState, type ReactElement } from "react";
import { api } from "../api/client";
import { labelOf } from "../api/labels";
import type { Collection } from "../api/types";
import { useAnswer } from "../common/useAnswer";
import { capitalised } from "../common/words";
import { FIELDS, TOGGLES } from "./options";

interface Props {
  parameters: URLSearchParams;
  collections: Collection[];
  onChange: (changes: Record<string, string>, typed?: boolean) => void;
}

export function Filters({ parameters, collections, onChange }: Props): ReactElement {
  const motifs = useAnswer(api.motifs).value?.motifs ?? [];
  const inUse = FIELDS.filter(({ name }) => parameters.has(name));
  const [open, setOpen] = useState(inUse.length > 0);
  const valueOf = (name: string): string => parameters.get(name) ?? "";

  const select = (
    name: string,
    any: string,
    choices: Record<string, string>,
    label?: string,
  ): ReactElement => (
    <select
      aria-label={label}
      className={label && "chip"}
      value={valueOf(name)}
      onChange={({ target }) => onChange({ [name]: target.value })}
    >
      <option value="">{any}</option>
      {Object.entries(choices).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
      {parameters.has(name) && !Object.hasOwn(choices, valueOf(name)) && <option>{valueOf(name)}</option>}
    </select>
  );

  return (
    <div className="stack" role="group" aria-label="Options">
      <div className="row wrap chips">
        {(collections.length > 1 || parameters.has("in")) &&
          select(
            "in",
            "All collections",
            Object.fromEntries(collections.map(({ name }) => [name, name])),
            "Collection",
          )}
        {select(
          "motif",
          "Any motif",
          Object.fromEntries(
            motifs.map(({ name }) => [
              name,
              capitalised(name.replaceAll("-", " ").replace("queens", "queen’s")),
            ]),
          ),
          "Motif",
        )}
        {TOGGLES.map((name) => (
          <button
            key={name}
            type="button"
            className="chip"
            aria-pressed={parameters.has(name)}
            onClick={() => onChange({ [name]: parameters.has(name) ? "" : "1" })}
          >
            {labelOf(name)}
          </button>
        ))}
        <button type="button" className="chip" aria-expanded={open} onClick={() => setOpen(!open)}>
          Filters{inUse.length > 0 && ` (${inUse.length})`} <span aria-hidden="true">{open ? "▴" : "▾"}</span>
        </button>
      </div>
      {parameters.has("motif") && (
        <p className="quiet">{motifs.find(({ name }) => name === valueOf("motif"))?.description}</p>
      )}
      {open && (
        <div className="panel stack">
          <div className="fields">
            {FIELDS.map(({ name, example, choices }) => (
              <label key={name} className="field">
                <span>{labelOf(name)}</span>
                {choices ? (
                  select(name, "Any", choices)
                ) : (
                  <input
                    placeholder={example}
                    value={valueOf(name)}
                    onChange={({ target }) => onChange({ [name]: target.value }, true)}
                  />
                )}
              </label>
            ))}
          </div>
          <p className="row quiet">
            <span className="grow">
              Opponent, colour, won and lost take the side of the player named, or else of the account’s
              owner.
            </span>
            <button
              type="button"
              disabled={inUse.length === 0}
              onClick={() => onChange(Object.fromEntries(inUse.map(({ name }) => [name, ""])))}
            >
              Reset
            </button>
          </p>
        </div>
      )}
    </div>
  );
}
