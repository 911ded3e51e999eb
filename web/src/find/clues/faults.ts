// What is wrong with a search's clues, by field, so that it can be shown where the clue was typed.
import type { AriaAttributes } from "react";
import { fieldOf } from "../../api/errors";
import { labelOf } from "../../api/labels";
import type { Clue, Search } from "../../api/schema";
import { noteInAppWords } from "../../api/wording";
import type { Panel } from "../OptionBar";
import { FIELDS } from "../options";
import { parameterFor, requestFrom } from "../request";
import type { SearchState } from "../results/useSearch";

export interface Fault {
  field: string;
  message: string;
  /** True if there was no search. False for a name that was searched for, but that no game has. */
  isRejection: boolean;
  /** The names that an unknown one is like. */
  suggestions?: Suggestion[];
}

interface Suggestion {
  name: string;
  /** The count as it is shown, such as "3,142". An opening that no game has has none. */
  games?: string;
}

/** The fields of each kind of name that a note may call unknown. */
const NAMES: Record<string, string[]> = {
  player: ["player", "opponent", "white", "black"],
  opening: ["opening"],
  event: ["event"],
};

/** The box shows its own errors. */
function rejectedField({ error }: SearchState, parameters: URLSearchParams): string | undefined {
  const field = fieldOf(error);
  return field && field !== "pattern" && field !== "words" && parameters.has(parameterFor(field))
    ? field
    : undefined;
}

/** Reads "Did you mean Carlsen,M (3,142); Karlsson, Lars (88); and 16 more?". */
function suggestionsIn(note: string, kind: string): Suggestion[] {
  const list = /'\. Did you mean (.*?)(?:; and [\d,]+ more)?\?$/.exec(note)?.[1];
  // A player's name may have a semicolon, but it always has a count.
  const items = kind === "player" ? list?.match(/[^; ].*? \([\d,]+\)(?=; |$)/g) : list?.split("; ");
  return (items ?? []).map((item) => {
    const [, name = item, games] = /^(.*?)…? \(([\d,]+)\)$/.exec(item) ?? [];
    return { name, games };
  });
}

export function faultsOf(search: SearchState, parameters: URLSearchParams): Fault[] {
  if (search.error) {
    const field = rejectedField(search, parameters);
    return field ? [{ field, message: search.error.message, isRejection: true }] : [];
  }
  return (search.data?.results.notes ?? []).flatMap((note) => {
    // A long name is quoted only in part.
    const [, kind = "", quoted = ""] = /^No (\w+)'s name fits '(.*?)…?'\.(?: |$)/.exec(note) ?? [];
    return (NAMES[kind] ?? [])
      .filter((field) => parameters.get(field)?.trim().startsWith(quoted))
      .map((field) => ({
        field,
        message: noteInAppWords(note),
        isRejection: false,
        suggestions: suggestionsIn(note, kind),
      }));
  });
}

export const faultIn = (faults: Fault[], field: string): Fault | undefined =>
  faults.find((fault) => fault.field === field);

export const idOf = ({ field }: Fault): string => `fault-${field}`;

/** The attributes of the control that has the fault, if there is one. */
export const markedBy = (fault?: Fault): AriaAttributes =>
  fault ? { "aria-invalid": true, "aria-describedby": idOf(fault) } : {};

export const isInPanel = ({ field }: Fault, panel?: Panel): boolean =>
  panel === "story"
    ? field === "move" || field === "where"
    : panel === "filters" && FIELDS.some(({ name }) => name === field);

/** A rejected search gets no clues. These are those of the last search that still apply, and the rejected one. */
export function cluesOfRejected(search: SearchState, parameters: URLSearchParams): Clue[] {
  const field = rejectedField(search, parameters);
  const valueIn = (request: Search | undefined, name: string): string =>
    JSON.stringify((request as Record<string, unknown> | undefined)?.[name] ?? null);
  const request = requestFrom(parameters, []);
  const kept = (search.data?.results.clues ?? []).filter(
    (clue) =>
      clue.field !== field && valueIn(request, clue.field) === valueIn(search.data?.request, clue.field),
  );
  if (!field) return kept;
  const value = parameters.getAll(parameterFor(field)).join(", ");
  // The switch for the user's own pieces sets `by` too.
  const changes = { [field]: null, ...(field === "side" && { by: null }) };
  const text = field === "side" ? labelOf(field) : `${labelOf(field)}: ${value}`;
  return [...kept, { field, text, value, unsure: false, of_position: false, changes }];
}
