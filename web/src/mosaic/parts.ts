import type { DetailedMosaic, MosaicTile, Place, Submission } from "../api/schema";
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

/** The submissions that are in no tile, apart from the blank ones. */
function unmatched({ unplaced, submissions }: DetailedMosaic): Submission[] {
  const ids = new Set(unplaced);
  return submissions.filter(({ id, fen }) => ids.has(id) && /[a-z]/i.test(fen));
}

/** Lays out the unmatched submissions with gaps, so that they do not look joined. */
function leftOver(mosaic: DetailedMosaic): MosaicTile[] {
  const shown = unmatched(mosaic);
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

/**
 * Where to look for each frequency: at the tile that has it, or else at a leftover submission of it, or else at
 * the tile that was submitted under it by mistake.
 */
export function tilesByFrequency(
  parts: Part[],
  submissions: Submission[],
): Map<number, { part: number; place: Place }> {
  const claimed = new Map(submissions.map(({ id, frequency }) => [id, frequency]));
  const all = parts.flatMap(({ tiles, isJoined }, part) => tiles.map((place) => ({ part, place, isJoined })));
  const found = new Map<number, { part: number; place: Place }>();
  const note = (frequency: number | null | undefined, where: { part: number; place: Place }): void => {
    if (typeof frequency === "number" && !found.has(frequency)) found.set(frequency, where);
  };
  for (const each of all) if (each.isJoined) note(each.place.frequency, each);
  for (const each of all) note(each.place.frequency, each);
  for (const each of all) for (const id of each.place.submissions) note(claimed.get(id), each);
  return found;
}

/** Says what became of every submission, in numbers that add up. */
export function summaryOf(mosaic: DetailedMosaic): string {
  const { submissions, tiles, islands, unplaced, bad_rows } = mosaic;
  const loose = islands.flat();
  const behind = (own: MosaicTile[]): number => own.reduce((sum, tile) => sum + tile.submissions.length, 0);
  const rest = unmatched(mosaic).length;
  const shares: [count: number, ofOne: string, ofMany: string, what: string][] = [
    [behind(tiles), "makes", "make", `the ${counted(tiles.length, "placed tile")}`],
    [
      behind(loose),
      "makes",
      "make",
      `${counted(loose.length, "tile")} in ${counted(islands.length, "island")} with no certain place`,
    ],
    [unplaced.length - rest, "is", "are", "blank"],
    [rest, "is", "are", "left over, with too many mistakes or no certain neighbour"],
  ];
  const told = shares
    .filter(([count]) => count > 0)
    .map(
      ([count, ofOne, ofMany, what]) =>
        `${count.toLocaleString("en")} ${count === 1 ? ofOne : ofMany} ${what}`,
    );
  return [
    `Of ${counted(submissions.length, "submission")}, ${new Intl.ListFormat("en").format(told)}.`,
    ...(behind(tiles) > tiles.length ? ["A tile can have several submissions."] : []),
    ...(bad_rows > 0 ? [`${counted(bad_rows, "row")} could not be read.`] : []),
  ].join(" ");
}
