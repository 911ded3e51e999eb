import type { Hole, MosaicTile, Place } from "../api/schema";
import {
  ALL_SQUARES,
  CENTRE,
  FILL_COLOURS,
  backgroundOf,
  isWhiteCell,
  parseBoard,
  PIECES,
  type Squares,
} from "../board/squares";
import { spriteId } from "../board/symbols";

/** The place at the canvas's top left corner, in tiles, and a tile's size in pixels. */
export interface View {
  x: number;
  y: number;
  size: number;
}

/** A tile's place, or the top left place of a block with `span` tiles along each side. */
export interface Selection extends Place {
  span?: number;
}

export type Sprites = Map<string, HTMLCanvasElement>;

const HOLE = "#2f7cf0";
const REPAIR = "#ffab00";
const CLOSE_VOTE = "#d946ef";
const ONE_EDGE = "#ffe600";
const UNKNOWN_FILL = "#bb8f68";
/** Tile sizes from which the centres, and then the rings, are worth drawing. */
const CENTRES_FROM = 15;
const RINGS_FROM = 64;

/** Copies the page's pieces into bitmaps, which a canvas draws far faster. */
export async function loadSprites(): Promise<Sprites> {
  const load = async (piece: string): Promise<[string, HTMLCanvasElement]> => {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = 96;
    const art = document.querySelector(`#${spriteId(piece)} svg`)?.cloneNode(true);
    if (art instanceof SVGElement) {
      for (const length of ["width", "height"]) art.setAttribute(length, "96");
      const image = new Image();
      image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(art))}`;
      await image.decode();
      canvas.getContext("2d")?.drawImage(image, 0, 0);
    }
    return [piece, canvas];
  };
  return new Map(await Promise.all(PIECES.map(load)));
}

/** A grid or an island, ready to be drawn at any zoom. */
export class Scene {
  private readonly tileAt = new Map<number, MosaicTile>();
  private readonly holeAt = new Map<number, Hole>();
  private readonly boards = new Map<string, Squares>();
  /** Each tile's fill colour, as one pixel. */
  private readonly fills = document.createElement("canvas");
  readonly holes: Hole[];
  readonly repaired: MosaicTile[];
  readonly close: MosaicTile[];
  /** The tile below or to the right of each join that depends on a single edge. */
  readonly weakJoins: MosaicTile[];
  readonly unfilled: MosaicTile[];

  constructor(
    readonly rows: number,
    readonly columns: number,
    tiles: MosaicTile[],
    holes: Hole[],
  ) {
    // Mark only holes with a known piece. If few tiles are placed, marking all the rest would hide them.
    this.holes = holes.filter(({ ppn }) => /[a-z]/i.test(ppn));
    this.repaired = tiles.filter(({ repairs }) => repairs.length > 0);
    this.close = tiles.filter(({ doubtful }) => doubtful.length > 0);
    this.weakJoins = tiles.filter(({ one_edge }) => one_edge.includes("top") || one_edge.includes("left"));
    this.unfilled = tiles.filter(({ fill_known }) => !fill_known);
    this.fills.width = columns;
    this.fills.height = rows;
    const pen = this.fills.getContext("2d");
    for (const hole of holes) this.holeAt.set(this.number(hole), hole);
    for (const tile of tiles) {
      this.tileAt.set(this.number(tile), tile);
      if (!pen) continue;
      pen.fillStyle = tile.fill_known ? FILL_COLOURS[backgroundOf(tile.lefen).fill ?? "G"] : UNKNOWN_FILL;
      pen.fillRect(tile.column, tile.row, 1, 1);
    }
  }

  at(place: Place): MosaicTile | Hole | undefined {
    if (place.column < 0 || place.column >= this.columns) return undefined;
    return this.tileAt.get(this.number(place)) ?? this.holeAt.get(this.number(place));
  }

  draw(
    pen: CanvasRenderingContext2D,
    width: number,
    height: number,
    view: View,
    sprites: Sprites,
    selected?: Selection,
  ): void {
    const { size } = view;
    const corner = ({ row, column }: Place): [number, number] => [
      (column - view.x) * size,
      (row - view.y) * size,
    ];
    pen.clearRect(0, 0, width, height);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.fills, ...corner({ row: 0, column: 0 }), this.columns * size, this.rows * size);
    pen.imageSmoothingEnabled = true;
    pen.imageSmoothingQuality = "medium";
    pen.fillStyle = HOLE;
    const spill = Math.max(0, (6 - size) / 2);
    for (const [x, y] of this.holes.map(corner))
      pen.fillRect(x - spill, y - spill, size + 2 * spill, size + 2 * spill);
    for (
      let row = Math.max(0, Math.floor(view.y));
      size >= 4 && row < Math.min(this.rows, view.y + height / size);
      row++
    ) {
      for (
        let column = Math.max(0, Math.floor(view.x));
        column < Math.min(this.columns, view.x + width / size);
        column++
      ) {
        const entry = this.at({ row, column });
        if (entry) this.drawEntry(pen, entry, ...corner(entry), size, sprites);
      }
    }
    const outline = (place: Selection, colour: string, thickness: number): void => {
      pen.strokeStyle = colour;
      pen.lineWidth = thickness;
      const side = size * (place.span ?? 1);
      pen.strokeRect(...corner(place), side, side);
    };
    for (const tile of this.repaired) outline(tile, REPAIR, Math.max(2, size / 30));
    for (const tile of this.close) outline(tile, CLOSE_VOTE, Math.max(2, size / 30));
    pen.fillStyle = ONE_EDGE;
    const bar = Math.max(1.5, size / 16);
    for (const tile of this.weakJoins) {
      const [x, y] = corner(tile);
      if (tile.one_edge.includes("top")) pen.fillRect(x + size / 4, y - bar / 2, size / 2, bar);
      if (tile.one_edge.includes("left")) pen.fillRect(x - bar / 2, y + size / 4, bar, size / 2);
    }
    if (!selected) return;
    outline(selected, "#000", 6);
    outline(selected, "#5dff9d", 3);
  }

  private drawEntry(
    pen: CanvasRenderingContext2D,
    entry: MosaicTile | Hole,
    x: number,
    y: number,
    size: number,
    sprites: Sprites,
  ): void {
    const text = "lefen" in entry ? entry.lefen : entry.ppn;
    const qr = "lefen" in entry && !text.endsWith("/-1") ? backgroundOf(text).qr : null;
    const hasRing = size >= RINGS_FROM;
    // When zoomed out, the cells fill their tiles, so that the QR code has no gaps.
    const [inset, cell] = hasRing ? [size / 4, size / 8] : [0, size / 4];
    for (let at = 0; qr && at < 16; at++) {
      pen.fillStyle = isWhiteCell(qr, at) ? "#fff" : "#1c1a17";
      pen.fillRect(
        x + inset + (at % 4) * cell,
        y + inset + Math.floor(at / 4) * cell,
        cell + 0.4,
        cell + 0.4,
      );
    }
    if (size < CENTRES_FROM || (qr && !hasRing)) return;
    const board = this.boards.get(text) ?? parseBoard(text);
    this.boards.set(text, board);
    if (!hasRing) {
      const sprite = sprites.get(board[CENTRE[0] ?? ""] ?? "");
      if (sprite) pen.drawImage(sprite, x, y, size, size);
      return;
    }
    ALL_SQUARES.forEach((square, at) => {
      const sprite = sprites.get(board[square] ?? "");
      if (sprite) pen.drawImage(sprite, x + (at % 8) * cell, y + Math.floor(at / 8) * cell, cell, cell);
    });
  }

  private number({ row, column }: Place): number {
    return row * this.columns + column;
  }
}
