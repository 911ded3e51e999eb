// The search options that the page has controls for.
import type { AddressChanges } from "../common/location";
import { namesIn, toggled } from "./address";

export interface Field {
  name: string;
  /** If it is not the usual one for that name. */
  label?: string;
  example?: string;
  /** Labels by value. */
  choices?: Record<string, string>;
  completes?: "players" | "openings";
}

export const TRANSFORMS = ["flip", "mirror", "shift"];
export const POSITION_FLAGS = ["mate", "final"];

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
  newest: "Newest first",
  oldest: "Oldest first",
  rating: "Highest rated",
  shortest: "Shortest",
  longest: "Longest",
  memorable: "Most memorable",
};

const SIDES = { white: "White", black: "Black" };

export const FIELDS: Field[] = [
  { name: "player", example: "Name or username", completes: "players" },
  { name: "opponent", example: "Name or username", completes: "players" },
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
  { name: "event", example: "Zurich 1953" },
  { name: "round", example: "6" },
  { name: "length", example: "20-30" },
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
  { name: "comment", example: "zugzwang" },
];

/** Options that the Filters panel lacks, but whose chips can be edited with a control of the same kind. */
export const OTHER_FIELDS: Field[] = [
  { name: "white", completes: "players" },
  { name: "black", completes: "players" },
  { name: "opponent_elo", example: "2400-2499" },
  { name: "move", example: "Nxf7+" },
  { name: "where", example: "N attacks k & N attacks q" },
  { name: "ended", choices: ENDINGS },
  { name: "side", choices: { mine: "The player, or me", theirs: "The opponent" } },
  { name: "by", choices: { ...SIDES, either: "Either side" } },
  { name: "won_by", choices: SIDES },
];

export const FILTERS = [...FIELDS.map(({ name }) => name), ...POSITION_FLAGS];

export const motifsIn = (parameters: URLSearchParams): string[] => [
  ...new Set([...namesIn(parameters, "motif"), ...namesIn(parameters, "with")]),
];

export const withMotifToggled = (parameters: URLSearchParams, name: string): AddressChanges => ({
  with: toggled(motifsIn(parameters), name),
  ...(parameters.get("motif") === name && { motif: "" }),
});
