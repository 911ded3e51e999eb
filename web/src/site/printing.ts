// Makes a PDF of the pages that the engine has drawn as SVG. Each is painted here, with the browser's fonts,
// and becomes one grey picture.

const PIXELS_A_POINT = 300 / 72;

interface Page {
  /** In points. */
  size: [number, number];
  pixels: [number, number];
  /** A byte for each pixel, deflated. */
  greys: Blob;
}

async function paintPage(svg: string, canvas: HTMLCanvasElement): Promise<Page> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const width = (canvas.width = Math.round(image.width * PIXELS_A_POINT));
  const height = (canvas.height = Math.round(image.height * PIXELS_A_POINT));
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser has too little memory to draw the worksheet.");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const greens = new Uint8Array(width * height);
  for (let at = 0; at < greens.length; ++at) greens[at] = data[4 * at + 1] ?? 0;
  const deflated = new Blob([greens]).stream().pipeThrough(new CompressionStream("deflate"));
  return {
    size: [image.width, image.height],
    pixels: [width, height],
    greys: await new Response(deflated).blob(),
  };
}

const streamObject = (entries: string, bytes: Blob): Blob =>
  new Blob([`<< ${entries} /Length ${bytes.size} >>\nstream\n`, bytes, "\nendstream"]);

/** A page's three objects, which are numbered from `first`. */
const pageObjects = ({ size: [width, height], pixels, greys }: Page, first: number): (string | Blob)[] => [
  `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${width} ${height}] /Contents ${first + 1} 0 R` +
    ` /Resources << /XObject << /Picture ${first + 2} 0 R >> >> >>`,
  streamObject("", new Blob([`${width} 0 0 ${height} 0 0 cm /Picture Do`])),
  streamObject(
    `/Subtype /Image /Width ${pixels[0]} /Height ${pixels[1]} /ColorSpace /DeviceGray` +
      " /BitsPerComponent 8 /Filter /FlateDecode",
    greys,
  ),
];

function pdfOf(pages: Page[]): Blob {
  const numberOf = (page: number): number => 3 + 3 * page;
  const kids = pages.map((_, page) => `${numberOf(page)} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} >>`,
    ...pages.flatMap((page, index) => pageObjects(page, numberOf(index))),
  ].map((object, index) => new Blob([`${index + 1} 0 obj\n`, object, "\nendobj\n"]));
  const header = "%PDF-1.4\n";
  let offset = header.length;
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const { size } of objects) {
    table += `${String(offset).padStart(10, "0")} 00000 n \n`;
    offset += size;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${offset}\n%%EOF\n`;
  return new Blob([header, ...objects, table, trailer], { type: "application/pdf" });
}

/** `svgs` has a form feed after each page. */
export async function paintAsPdf(svgs: Blob): Promise<Blob> {
  const canvas = document.createElement("canvas");
  const pages: Page[] = [];
  for (const svg of (await svgs.text()).split("\f").filter(Boolean)) pages.push(await paintPage(svg, canvas));
  return pdfOf(pages);
}
