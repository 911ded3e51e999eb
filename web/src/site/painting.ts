import { ApiError } from "../api/errors";

/** Turns an SVG into a PNG of the same size. A worker cannot draw SVG, so the engine leaves this to the page. */
export async function paintAsPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), {
      width: image.width,
      height: image.height,
    });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!png) throw new ApiError("The picture is too large for this browser. Try it with fewer boards.", 413);
    return png;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
