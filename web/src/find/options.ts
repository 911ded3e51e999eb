import type { Search, Side } from "../api/schema";
import { PIECES, type Squares } from "../board/squares";
import { capitalised } from "../common/words";
import { listIn, toggled } from "./address";

// The search options that the page offers. Each has the same name in the address and in the API,
// but for `side`: in the address that is the board's near edge, and `mine` stands for the option.

export interface Field {
  name: string;
  example?: string;
  /** Labels by value. */
  choices?: Record<string, string>;
  completes?: "players" | "openings";
}

export const TRANSFORMS = ["flip", "mirror", "shift"];
export const MOMENTS = ["mate", "final"];

export const ENDINGS: Record<string, string> = {
  mate: "By checkmate",
  resignation: "By resignation",
  time: "On time",
  stalemate: "By stalemate",
  agreement: "Draw agreed",
  repetition: "By repetition",
  material: "Too little material",
  "fifty-moves": "Fifty moves",
  abandoned: "Abandoned",
};

export const ORDERS = {
  "": "Newest first",
  oldest: "Oldest first",
  rating: "Highest rated",
  shortest: "Shortest",
  longest: "Longest",
};

const SIDES = { white: "White", black: "Black" };

export const FIELDS: Field[] = [
  { name: "player", example: "Part of a name", completes: "players" },
  { name: "opponent", example: "Part of a name", completes: "players" },
  { name: "opening", example: "Najdorf", completes: "openings" },
  { name: "color", choices: SIDES },
  {
    name: "result",
    choices: { win: "Won", loss: "Lost", draw: "Draw", "1-0": "White won", "0-1": "Black won" },
  },
  { name: "since", example: "2022-11" },
  { name: "until", example: "2024" },
  {
    name: "speed",
    choices: {
      bullet: "Bullet",
      blitz: "Blitz",
      rapid: "Rapid",
      classical: "Classical",
      correspondence: "Daily",
    },
  },
  { name: "event", example: "Part of a name" },
  { name: "min_elo", example: "1500" },
  { name: "max_elo", example: "2400" },
  { name: "eco", example: "B90-B99" },
  {
    name: "variant",
    choices: {
      standard: "Standard",
      chess960: "Chess960",
      fromPosition: "From position",
      crazyhouse: "Crazyhouse",
      bughouse: "Bughouse",
      threeCheck: "Three-check",
      kingOfTheHill: "King of the hill",
      atomic: "Atomic",
      antichess: "Antichess",
      horde: "Horde",
      racingKings: "Racing kings",
    },
  },
  { name: "turn", choices: SIDES },
  { name: "moves", example: "20-35" },
  { name: "material", example: "KRP v KR" },
  { name: "then", example: "Qg8" },
];

export const FILTERS = [...FIELDS.map(({ name }) => name), ...MOMENTS];

const OF_THE_POSITION = ["move", "where", "motif", "turn", "moves", "material", "then", ...MOMENTS];
/** What would contradict a position that is taken from a game. */
export const OF_THE_MOMENT = [...OF_THE_POSITION, "mine"];

export const motifLabel = (name: string): string =>
  capitalised(
    name
      .replaceAll("-", " ")
      .replace("queens gambit", "queen’s gambit")
      .replace("queens pawn", "queen’s pawn"),
  );

export const motifsIn = (parameters: URLSearchParams): string[] => [
  ...new Set([...listIn(parameters, "motif"), ...listIn(parameters, "with")]),
];

export const withMotifToggled = (parameters: URLSearchParams, name: string): Record<string, string> => ({
  with: toggled(motifsIn(parameters), name),
  ...(parameters.get("motif") === name && { motif: "" }),
});

/** The colour in which the user has drawn their own side. A motif is always White's doing. */
export function ownColour(parameters: URLSearchParams, squares: Squares): Side {
  const pieces = Object.values(squares).filter((symbol) => PIECES.includes(symbol));
  const isBlack = parameters.get("side") === "black" || pieces.every((piece) => piece >= "a");
  return isBlack && pieces.length > 0 && motifsIn(parameters).length === 0 ? "black" : "white";
}

export function requestFrom(parameters: URLSearchParams, scope: string[], colour: Side): Search {
  const request: Record<string, unknown> = { pattern: parameters.get("pattern") ?? "" };
  for (const name of [...TRANSFORMS, ...MOMENTS]) if (parameters.has(name)) request[name] = true;
  for (const name of [
    "move",
    "where",
    "motif",
    "with",
    "ended",
    "sort",
    ...FIELDS.map((field) => field.name),
  ]) {
    const value = parameters.get(name);
    if (value?.trim()) request[name] = value;
  }
  if (parameters.has("mine")) request.side = colour === "white" ? "mine" : "theirs";
  if (scope.length > 0) request.in = scope;
  return request;
}

/** Whether it says anything about a position, and not only about games. */
export const asksForPosition = (request: Search): boolean =>
  ["pattern", "with", ...OF_THE_POSITION].some((name) => String(request[name as keyof Search] ?? "").trim());
