/** What the app calls each field of the API, on its controls and in errors. */
const LABELS: Record<string, string> = {
  flip: "Either colour",
  mirror: "Either wing",
  shift: "Anywhere on the board",
  variations: "With variations",
  mate: "Checkmate",
  final: "Final position",
  player: "Player",
  opponent: "Opponent",
  opponent_elo: "Opponent’s rating",
  white: "White",
  black: "Black",
  color: "Playing as",
  result: "Result",
  since: "Since",
  until: "Until",
  speed: "Speed",
  event: "Event",
  round: "Round",
  length: "Length in moves",
  min_elo: "Lowest rating",
  max_elo: "Highest rating",
  eco: "Opening code",
  variant: "Variant",
  turn: "To move",
  moves: "Move number",
  material: "Material",
  then: "Followed by",
  motif: "Motif",
  with: "Motifs",
  ended: "How it ended",
  where: "Condition",
  move: "Move",
  comment: "Comment",
  opening: "Opening",
  side: "My pieces",
  by: "Played by",
  won_by: "Won by",
  anytime: "What happened",
  never: "What did not happen",
  except: "Left out",
  game: "Game",
  sort: "Order",
  near: "Near misses",
  in: "Collection",
};

export const labelOf = (field: string): string => LABELS[field] ?? field.replaceAll("_", " ");

/** A note may end by naming options as the command spells them. This names the app's controls instead. */
export const inAppWords = (note: string): string =>
  note
    .replace(/add --side mine\.$/, "turn on “These were my pieces”.")
    .replace(/add --side mine --by black\.$/, "turn on “These were my pieces” and choose “Drawn as Black”.")
    .replace(/add --color white\.$/, `set “${labelOf("color")}” to White.`)
    .replace(/add --color black\.$/, `set “${labelOf("color")}” to Black.`);
