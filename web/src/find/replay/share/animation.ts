import type { Game, Side } from "../../../api/schema";
import { fileAddress } from "../../../common/location";
import type { Position } from "../tree";
import type * as Encoder from "./gifEncoder";
import { COLOURS, Painter } from "./painting";

/** How long a position is shown, in milliseconds. */
const DELAYS = { usual: 900, shared: 2000, last: 3500 };
/** The colour of a pixel that has not changed. Such pixels make a frame a few kilobytes. */
const UNCHANGED = 255;
/** GIF's code for leaving a frame in view under the next. */
const KEEP_FRAME = 1;

let failedLoads = 0;

async function loadEncoder(): Promise<typeof Encoder> {
  try {
    // A browser remembers that an import failed, so each new try needs another address.
    return (await import(`${fileAddress("gif.js")}?try=${failedLoads}`)) as typeof Encoder;
  } catch {
    failedLoads += 1;
    throw new Error("The part of Dejaboard that makes animations could not be fetched.");
  }
}

/** Lets the page answer its user. A timer would do, but is slowed to one a second in a hidden tab. */
const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

const pixelsOf = ({ context }: Painter): Uint8ClampedArray =>
  context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;

/** A position under thin stripes of the colours that any frame may have, to choose a palette from. */
function sampleOf(painter: Painter, position: Position): Uint8ClampedArray {
  painter.paint(position);
  const { context } = painter;
  const { played, unplayed, green, red, blue, yellow } = COLOURS;
  [played, unplayed, green, red, blue, yellow].forEach((colour, at) => {
    context.fillStyle = colour;
    context.fillRect(18 + 45 * at, 0, 9, 360);
  });
  return pixelsOf(painter);
}

export interface Animation {
  game: Game;
  side: Side;
  positions: Position[];
  /** This one stays in view for longer. */
  shared: Position;
}

/** Makes a GIF a frame at a time. `onProgress` gets the share that is done. */
export async function animationOf(
  { game, side, positions, shared }: Animation,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const [{ applyPalette, GIFEncoder, quantize }, painter] = await Promise.all([
    loadEncoder(),
    Painter.create(game, side, 64),
  ]);
  const { width, height } = painter.context.canvas;
  const palette = quantize(sampleOf(painter, positions[0] ?? shared), UNCHANGED);
  const gif = GIFEncoder();
  let before: Uint8Array | undefined;
  for (const [at, position] of positions.entries()) {
    await nextTask();
    signal.throwIfAborted();
    painter.paint(position);
    const frame = applyPalette(pixelsOf(painter), palette);
    const changes = frame.slice();
    for (let pixel = 0; before && pixel < frame.length; pixel++)
      if (frame[pixel] === before[pixel]) changes[pixel] = UNCHANGED;
    gif.writeFrame(changes, width, height, {
      // The table must reach as far as the transparent colour.
      palette: before ? undefined : Array.from({ length: 256 }, (_, index) => palette[index] ?? [0, 0, 0]),
      delay: at === positions.length - 1 ? DELAYS.last : position === shared ? DELAYS.shared : DELAYS.usual,
      transparent: before !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_FRAME,
    });
    before = frame;
    onProgress((at + 1) / positions.length);
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
