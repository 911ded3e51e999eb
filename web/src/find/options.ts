import type { SearchRequest } from "../api/types";

// The search options that the page offers. Each has the same name in the address and in the API.

export interface Field {
  name: string;
  example?: string;
  /** Labels by value. */
  choices?: Record<string, string>;
}

export const TOGGLES = ["flip", "mirror", "shift", "mate", "final"];

const SIDES = { white: "White", black: "Black" };

export const FIELDS: Field[] = [
  { name: "player", example: "Part of a name" },
  { name: "opponent", example: "Part of a name" },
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

export function requestFrom(parameters: URLSearchParams): SearchRequest {
  const request: SearchRequest = { pattern: parameters.get("pattern") ?? "" };
  for (const name of TOGGLES) if (parameters.has(name)) request[name] = true;
  for (const name of ["in", "motif", ...FIELDS.map((field) => field.name)]) {
    const value = parameters.get(name);
    if (value?.trim()) request[name] = value;
  }
  return request;
}

/** Whether it says anything about a position, and not only about games. */
export function asksForPosition(request: SearchRequest): boolean {
  return ["pattern", "motif", "mate", "final", "turn", "moves", "material", "then"].some((name) =>
    String(request[name] ?? "").trim(),
  );
}
