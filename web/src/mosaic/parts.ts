import type { Mosaic, MosaicTile, Place } from "../api/types";
import { counted } from "../common/words";
import { Scene } from "./scene";

/** What can be shown: the grid, an island, or the submissions that are left over. */
export interface Part {
  name: string;
  tiles: MosaicTile[];
  /** Whether its rows and columns mean anything. */
  isJoined: boolean;
  scene: () => Scene;
}

function around(tiles: MosaicTile[]): Scene {
  const extent = (axis: keyof Place): number =>
    tiles.reduce((most, tile) => Math.max(most, tile[axis] + 1), 0);
  return new Scene(extent("row"), extent("column"), tiles, []);
}

/** With a gap between them, so that they do not look joined. Blank ones have nothing to show. */
function leftOver({ unplaced, submissions }: Mosaic): MosaicTile[] {
  const ids = new Set(unplaced);
  const shown = submissions.filter(({ id, fen }) => ids.has(id) && /[a-z]/i.test(fen));
  const across = Math.ceil(Math.sqrt(shown.length));
  return shown.map(({ id, frequency, fen, fill, qr }, at) => ({
    row: 2 * Math.floor(at / across),
    column: 2 * (at % across),
    frequency,
    lefen: `${fen}/${fill ?? "G"}/${qr ?? "-1"}`,
    repairs: [],
    doubtful: [],
    one_edge: [],
    submissions: [id],
  }));
}

export function partsOf(mosaic: Mosaic): [Part, ...Part[]] {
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

/** The largest that is joined, or else whatever has tiles. */
export function firstPart(parts: Part[]): number {
  const worth = ({ tiles, isJoined }: Part): number => (isJoined ? tiles.length : 0.5);
  return parts.map(worth).reduce((best, own, at, all) => (own > (all[best] ?? 0) ? at : best), 0);
}

export function account({ submissions, tiles, islands, unplaced, bad_rows }: Mosaic): string {
  const joined = islands.reduce((sum, own) => sum + own.length, 0);
  return [
    `Read ${counted(submissions.length, "submission")}${bad_rows > 0 ? `, with ${counted(bad_rows, "bad row")}` : ""}.`,
    `${counted(tiles.length, "tile")} placed.`,
    ...(joined > 0
      ? [`${counted(joined, "tile")} joined in ${counted(islands.length, "island")} with no sure place.`]
      : []),
    ...(unplaced.length > 0
      ? [`${counted(unplaced.length, "submission")} left over: blank, faulty or without a sure neighbour.`]
      : []),
  ].join(" ");
}
