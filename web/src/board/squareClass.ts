import { isDark, isWhiteCell, qrCellOn, type Background } from "./squares";

/** The classes that colour a square; styles/board.css has the colours. */
export function squareClass(square: string, symbol: string | undefined, { fill, qr }: Background): string {
  const cell = qr ? qrCellOn(square) : undefined;
  if (qr && cell !== undefined) return isWhiteCell(qr, cell) ? "square qr-white" : "square qr-black";
  const shade = isDark(square) ? "dark" : "light";
  if (!symbol) return `square fog ${shade}`;
  return `square ${shade}${fill ? ` tile-${{ G: "light-grey", g: "dark-grey", R: "light-red", r: "dark-red" }[fill]}` : ""}`;
}
