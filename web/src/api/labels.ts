/** What the app calls each field of the API, on its controls and in errors. */
const LABELS: Record<string, string> = {
  flip: "Either colour",
  mirror: "Either wing",
  shift: "Anywhere on the board",
  mate: "Checkmate",
  final: "Final position",
  player: "Player",
  opponent: "Opponent",
  color: "Playing as",
  result: "Result",
  since: "From",
  until: "Until",
  speed: "Speed",
  event: "Event",
  min_elo: "Lowest rating",
  max_elo: "Highest rating",
  eco: "Opening code",
  variant: "Variant",
  turn: "To move",
  moves: "Move number",
  material: "Material",
  then: "Followed by",
  motif: "Motif",
  near: "Near misses",
  in: "Collection",
};

export const labelOf = (field: string): string => LABELS[field] ?? field.replaceAll("_", " ");
