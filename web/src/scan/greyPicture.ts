// The browser decodes a picture, so every format that it can show is read, and a photograph is the right way up.

const LARGEST_FILE = 32_000_000;
const MOST_PIXELS = 64_000_000;
/** A larger picture is shrunk to this. Its squares keep far more detail than the reader uses. */
const MOST_PIXELS_SENT = 4_000_000;

export interface GreyPicture {
  width: number;
  height: number;
  /** A byte for each pixel, row by row. */
  pixels: File;
}

/** `address` is an object URL of `file`. */
export async function greyPictureOf(file: File, address: string): Promise<GreyPicture> {
  if (file.size > LARGEST_FILE) throw new Error(`A picture can have up to ${LARGEST_FILE / 1e6} MB.`);
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () =>
      reject(
        new Error(
          `This browser cannot open ${file.name}. Save it as PNG or JPEG, or take a screenshot of it.`,
        ),
      );
    image.src = address;
  });
  const area = image.naturalWidth * image.naturalHeight;
  if (area > MOST_PIXELS)
    throw new Error(`A picture can have up to ${MOST_PIXELS / 1e6} megapixels. Crop it to the board.`);

  const scale = Math.min(1, Math.sqrt(MOST_PIXELS_SENT / area));
  const width = Math.max(1, Math.round(image.naturalWidth * scale));
  const height = Math.max(1, Math.round(image.naturalHeight * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The picture is too large for this browser. Crop it to the board.");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const grey = new Uint8Array(width * height);
  // These are the weights that the native decoders use.
  for (let at = 0; at < grey.length; at++)
    grey[at] =
      (77 * (data[4 * at] ?? 0) + 150 * (data[4 * at + 1] ?? 0) + 29 * (data[4 * at + 2] ?? 0) + 128) >> 8;
  return { width, height, pixels: new File([grey], file.name) };
}
