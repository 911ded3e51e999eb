import type { DetailedMosaic, MosaicTile, Place } from "../api/schema";
import { counted } from "../common/words";
import { Scene } from "./scene";

/** One view of a mosaic: the grid, an island, or the submissions that are left over. */
export interface Part {
  name: string;
  tiles: MosaicTile[];
  /** Whether the tiles are real neighbours. Leftover submissions are only laid out in rows. */
  isJoined: boolean;
  scene: () => Scene;
}

function around(tiles: MosaicTile[]): Scene {
  const extent = (axis: keyof Place): number =>
    tiles.reduce((most, tile) => Math.max(most, tile[axis] + 1), 0);
  return new Scene(extent("row"), extent("column"), tiles, []);
}

/** Lays out the unplaced submissions with gaps, so that they do not look joined. Skips blank ones. */
function leftOver({ unplaced, submissions }: DetailedMosaic): MosaicTile[] {
  const ids = new Set(unplaced);
  const shown = submissions.filter(({ id, fen }) => ids.has(id) && /[a-z]/i.test(fen));
  const across = Math.ceil(Math.sqrt(shown.length));
  return shown.map(({ id, frequency, fen, fill, qr }, at) => ({
    row: 2 * Math.floor(at / across),
    column: 2 * (at % across),
    frequency,
    lefen: `${fen}/${fill ?? "G"}/${qr ?? "-1"}`,
    fill_known: fill !== null,
    qr_known: qr !== null,
    repaired: false,
    repairs: [],
    doubtful: [],
    one_edge: [],
    submissions: [id],
  }));
}

export function partsOf(mosaic: DetailedMosaic): [Part, ...Part[]] {
  const { rows, columns, tiles, holes, islands } = mosaic;
  const rest = leftOver(mosaic);
  const loose = (name: string, own: MosaicTile[], isJoined: boolean): Part => ({
    name,
    tiles: own,
    isJoined,
    scene: () => around(own),
  });
  return [
    {
      name: "The grid",
      tiles,
      isJoined: true,
      scene: () => new Scene(rows, columns, tiles, tiles.length > 0 ? holes : []),
    },
    ...(rest.length > 0 ? [loose(`Left over: ${counted(rest.length, "submission")}`, rest, false)] : []),
    ...islands.map((own, at) => loose(`Island ${at + 1}: ${counted(own.length, "tile")}`, own, true)),
  ];
}

/** Returns the index of the part to show first: the largest joined one, or else the leftovers. */
export function firstPart(parts: Part[]): number {
  const sizeOf = ({ tiles, isJoined }: Part): number => (isJoined ? tiles.length : 0.5);
  return parts.map(sizeOf).reduce((best, own, at, all) => (own > (all[best] ?? 0) ? at : best), 0);
}

export function summaryOf({ submissions, tiles, islands, unplaced, bad_rows }: DetailedMosaic): string {
  const joined = islands.reduce((sum, own) => sum + own.length, 0);
  return [
    `Read ${counted(submissions.length, "submission")}${bad_rows > 0 ? `, with ${counted(bad_rows, "bad row")}` : ""}.`,
    `${counted(tiles.length, "tile")} placed.`,
    ...(joined > 0
      ? [`${counted(joined, "tile")} joined in ${counted(islands.length, "island")} with no certain place.`]
      : []),
    ...(unplaced.length > 0
      ? [`${counted(unplaced.length, "submission")} left over: blank, invalid or with no certain neighbour.`]
      : []),
  ].join(" ");
}
