// Paints a position on a canvas, for a picture or for a frame of an animation.
import type { Game, Side } from "../../../api/schema";
import type { Arrow } from "../../../board/ArrowLayer";
import { differingSquares, isDark, parseBoard, PIECES, squaresFrom } from "../../../board/squares";
import { spriteId } from "../../../board/symbols";
import { detailsOf, titleOf } from "../../Players";
import { toneOf } from "../marks";
import { drawingOf, marksOf, type Position } from "../tree";

/** A square's size and the caption's height, in the units that a piece is drawn in. */
const SQUARE = 45;
const BOARD = 8 * SQUARE;
const CAPTION = 45;
const MARGIN = 8;

/** Those of styles/board.css and of the light theme. */
export const COLOURS = {
  light: "#f0dcb8",
  dark: "#bb8f68",
  played: "#4fa34599",
  unplayed: "#8f7be099",
  coordinate: "#000000a0",
  paper: "#f7f4ee",
  text: "#24211c",
  quiet: "#6a6357",
  green: "#15781bcc",
  red: "#b01818cc",
  blue: "#0b43b0cc",
  yellow: "#f09000cc",
};

async function pieceImage(piece: string, size: number): Promise<HTMLCanvasElement> {
  const drawing = document.querySelector(`#${spriteId(piece)} > svg`)?.cloneNode(true) as SVGSVGElement;
  // The page's security policy may forbid the style attribute in an image too, so each style becomes an attribute.
  for (const part of [drawing, ...drawing.querySelectorAll<SVGElement>("[style]")]) {
    for (const name of part.style) part.setAttribute(name, part.style.getPropertyValue(name));
    part.removeAttribute("style");
  }
  for (const name of ["width", "height"]) drawing.setAttribute(name, String(size));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas;
}

/** Such as "12...Nxf7!!". */
export const moveLabel = (position: Position): string =>
  position.move
    ? position.move.number + position.move.san + (marksOf(position).find(toneOf) ?? "")
    : "The start";

export class Painter {
  readonly context: CanvasRenderingContext2D;

  /** `squareSize` is in pixels. */
  static async create(game: Game, side: Side, squareSize: number): Promise<Painter> {
    const images = PIECES.map(async (piece) => [piece, await pieceImage(piece, squareSize)] as const);
    return new Painter(game, squaresFrom(side), new Map(await Promise.all(images)), squareSize / SQUARE);
  }

  private constructor(
    private readonly game: Game,
    private readonly squares: string[],
    private readonly pieces: Map<string, HTMLCanvasElement>,
    scale: number,
  ) {
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(BOARD * scale);
    canvas.height = Math.round((BOARD + CAPTION) * scale);
    const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (!context) throw new Error("This browser cannot draw pictures.");
    context.scale(scale, scale);
    this.context = context;
  }

  paint(position: Position): void {
    const board = parseBoard(position.fen);
    const moved = differingSquares(board, parseBoard((position.parent ?? position).fen));
    this.squares.forEach((square, at) => {
      const [x, y] = this.cornerOf(square);
      this.fill(isDark(square) ? COLOURS.dark : COLOURS.light, x, y, SQUARE, SQUARE);
      if (moved.includes(square))
        this.fill(position.isPlayed ? COLOURS.played : COLOURS.unplayed, x, y, SQUARE, SQUARE);
      this.setFont(600, 8, COLOURS.coordinate);
      if (at % 8 === 0) this.context.fillText(square.charAt(1), x + 2, y + 9);
      if (at >= 56) this.context.fillText(square.charAt(0), x + 38, y + 43);
      const piece = this.pieces.get(board[square] ?? "");
      if (piece) this.context.drawImage(piece, x, y, SQUARE, SQUARE);
    });
    for (const arrow of drawingOf(position)) this.paintArrow(arrow);

    this.fill(COLOURS.paper, 0, BOARD, BOARD, CAPTION);
    this.setFont(600, 13, COLOURS.text);
    this.writeRow(titleOf(this.game), moveLabel(position), BOARD + 19);
    this.setFont(400, 11, COLOURS.quiet);
    this.writeRow(detailsOf(this.game), position.isPlayed ? "" : "Not played", BOARD + 36);
  }

  private cornerOf(square: string): [number, number] {
    const at = this.squares.indexOf(square);
    return [SQUARE * (at % 8), SQUARE * Math.floor(at / 8)];
  }

  private fill(colour: string, ...box: [x: number, y: number, width: number, height: number]): void {
    this.context.fillStyle = colour;
    this.context.fillRect(...box);
  }

  private setFont(weight: number, size: number, colour: string): void {
    this.context.font = `${weight} ${size}px system-ui, sans-serif`;
    this.context.fillStyle = colour;
  }

  /** The left text is cut to the room that the right one leaves. */
  private writeRow(left: string, right: string, y: number): void {
    const widthOf = (text: string): number => this.context.measureText(text).width;
    const rightStart = BOARD - MARGIN - widthOf(right);
    const letters = Array.from(left).slice(0, 100);
    let shown = left;
    while (widthOf(shown) > rightStart - 2 * MARGIN && letters.pop()) shown = `${letters.join("")}…`;
    this.context.fillText(shown, MARGIN, y);
    this.context.fillText(right, rightStart, y);
  }

  private paintArrow({ from, to, color = "green" }: Arrow): void {
    const { context } = this;
    const [x, y] = this.cornerOf(from ?? to);
    const [endX, endY] = this.cornerOf(to);
    const length = Math.hypot(endX - x, endY - y) / SQUARE;
    context.save();
    context.translate(x + SQUARE / 2, y + SQUARE / 2);
    context.scale(SQUARE, SQUARE);
    context.rotate(Math.atan2(endY - y, endX - x));
    context.fillStyle = context.strokeStyle = COLOURS[color];
    context.lineWidth = 0.1;
    if (length > 0) context.fill(new Path2D(`M0 -.09H${length - 0.6}v-.17l.42 .26l-.42 .26v-.17H0z`));
    else context.stroke(new Path2D("M.44 0A.44 .44 0 0 0 -.44 0A.44 .44 0 0 0 .44 0"));
    context.restore();
  }
}

export async function pictureOf(game: Game, position: Position, side: Side): Promise<Blob> {
  const painter = await Painter.create(game, side, 120);
  painter.paint(position);
  const png = await new Promise<Blob | null>((resolve) => painter.context.canvas.toBlob(resolve));
  if (!png) throw new Error("This browser could not make the picture.");
  return png;
}
