// Translates between the page's address and a search request. Each option has the same name in both, except
// for two. In the address, `side` is the board's near edge and `game` is the game that is being replayed, so
// `whose` and `only` stand for those options.
import type { Changes, Search, Side } from "../api/schema";
import { addressWith, navigate, type AddressChanges } from "../common/location";

/** Fields that the address does not hold as they are. Most say what the response should contain. */
type OtherField =
  | "in"
  | "picture"
  | "picture_board"
  | "near"
  | "around"
  | "nearest"
  | "browse"
  | "saved"
  | "before"
  | "from_match"
  | "advice"
  | "summary"
  | "count"
  | "format"
  | "limit"
  | "offset"
  | "timeout";

/** Every other field is listed, even if the page has no control for it, because `changes` may name it. */
const KINDS: Record<Exclude<keyof Search, OtherField>, "flag" | "text" | "list"> = {
  pattern: "text",
  words: "text",
  fuzzy: "flag",
  unsure: "list",
  anytime: "list",
  never: "list",
  except: "list",
  game: "text",
  side: "text",
  opponent_elo: "text",
  move: "text",
  comment: "text",
  where: "list",
  motif: "text",
  with: "list",
  ended: "list",
  by: "text",
  won_by: "text",
  pieces_only: "flag",
  flip: "flag",
  mirror: "flag",
  shift: "flag",
  variations: "flag",
  material: "text",
  turn: "text",
  moves: "text",
  mate: "flag",
  final: "flag",
  then: "list",
  player: "text",
  white: "text",
  black: "text",
  event: "text",
  round: "text",
  length: "text",
  result: "text",
  color: "text",
  opponent: "text",
  since: "text",
  until: "text",
  min_elo: "text",
  max_elo: "text",
  whole_words: "flag",
  opening: "text",
  eco: "list",
  speed: "list",
  variant: "list",
  sort: "text",
};

const RENAMED: Record<string, string> = { side: "whose", game: "only" };

export const parameterFor = (field: string): string => RENAMED[field] ?? field;

/** The parameters of the address that make up a search. */
export const SEARCH_PARAMETERS = Object.keys(KINDS).map(parameterFor);

export const isList = (field: string): boolean => (KINDS as Record<string, string>)[field] === "list";

export const nearSide = (parameters: URLSearchParams): Side =>
  parameters.get("side") === "black" ? "black" : "white";

/** A link from version 0.1 has `mine=1`, which means the pieces on the board's near side. */
export function upgradeAddress(): void {
  const parameters = new URLSearchParams(location.search);
  if (parameters.has("mine"))
    navigate(addressWith({ mine: "", whose: "mine", by: nearSide(parameters) }), true);
}

/** Copies the values without checking them. The server rejects a bad one, and names its field. */
export function requestFrom(parameters: URLSearchParams, scope: string[]): Search {
  const request: Record<string, unknown> = { pattern: "" };
  for (const [name, kind] of Object.entries(KINDS)) {
    const values = parameters.getAll(parameterFor(name)).filter((value) => kind === "flag" || value.trim());
    if (values.length > 0) request[name] = { flag: true, text: values[0], list: values }[kind];
  }
  if (scope.length > 0) request.in = scope;
  return request;
}

/** Translates the server's changes to a request into the same changes to the address. */
export function toAddress(changes: Changes): AddressChanges {
  return Object.fromEntries(
    Object.entries(changes).map(([field, value]) => [
      parameterFor(field),
      value === true ? "1" : (value ?? ""),
    ]),
  );
}

export const withChanges = (request: Search, changes: Changes): Search =>
  Object.fromEntries(
    Object.entries<unknown>({ ...request, ...changes }).filter(([, value]) => value !== null),
  );

/**
 * Combines changes that each drop one clue. Of a list, only the values that all of them keep remain:
 * `{ where: ["b", "c"] }` and `{ where: ["a", "c"] }` make `{ where: ["c"] }`.
 */
export function droppingAll(drops: Changes[]): Changes {
  const all: Changes = {};
  for (const [field, value] of drops.flatMap((changes) => Object.entries(changes))) {
    const earlier = all[field];
    if (earlier === undefined) all[field] = value;
    else
      all[field] =
        Array.isArray(earlier) && Array.isArray(value)
          ? earlier.filter((each) => value.includes(each))
          : null;
  }
  return all;
}
