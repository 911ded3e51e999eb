import type { SearchRequest } from "../api/types";

// The search options that the page offers. Each has the same name in the address and in the API.

export interface Toggle {
  name: string;
  label: string;
}

export interface Field extends Toggle {
  example?: string;
  /** Labels by value. */
  choices?: Record<string, string>;
}

export const TOGGLES: Toggle[] = [
  { name: "flip", label: "Either colour" },
  { name: "mirror", label: "Either wing" },
  { name: "shift", label: "Anywhere on the board" },
  { name: "mate", label: "Checkmate" },
  { name: "final", label: "Final position" },
];

const SIDES = { white: "White", black: "Black" };

export const FIELDS: Field[] = [
  { name: "player", label: "Player", example: "Part of a name" },
  { name: "opponent", label: "Opponent", example: "Part of a name" },
  { name: "color", label: "Playing as", choices: SIDES },
  {
    name: "result",
    label: "Result",
    choices: { win: "Won", loss: "Lost", draw: "Draw", "1-0": "White won", "0-1": "Black won" },
  },
  { name: "since", label: "From", example: "2022-11" },
  { name: "until", label: "Until", example: "2024" },
  {
    name: "speed",
    label: "Speed",
    choices: {
      bullet: "Bullet",
      blitz: "Blitz",
      rapid: "Rapid",
      classical: "Classical",
      correspondence: "Daily",
    },
  },
  { name: "event", label: "Event", example: "Part of a name" },
  { name: "min_elo", label: "Lowest rating", example: "1500" },
  { name: "max_elo", label: "Highest rating", example: "2400" },
  { name: "eco", label: "Opening code", example: "B90-B99" },
  {
    name: "variant",
    label: "Variant",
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
  { name: "turn", label: "To move", choices: SIDES },
  { name: "moves", label: "Move number", example: "20-35" },
  { name: "material", label: "Material", example: "KRP v KR" },
  { name: "then", label: "Followed by", example: "Qg8" },
];

export function requestFrom(parameters: URLSearchParams): SearchRequest {
  const request: SearchRequest = { pattern: parameters.get("pattern") ?? "" };
  for (const { name } of TOGGLES) if (parameters.has(name)) request[name] = true;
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
