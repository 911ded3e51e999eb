/** Files that were dropped, pasted or chosen. */
export interface Sorted {
  usable: File[];
  /** Why the others are of no use to any page. */
  problem?: string;
}

export const isPicture = ({ type, name }: File): boolean =>
  type.startsWith("image/") || /\.(png|jpe?g|gif|webp|avif|heic|bmp|tiff?|svg)$/i.test(name);

/** A dropped folder looks like a file, until reading it fails. */
export const foldersIn = ({ items }: DataTransfer): string[] =>
  [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? entry.name : [];
  });

export function sortFiles(files: File[], folders: string[] = []): Sorted {
  const others = files.filter(({ name }) => !folders.includes(name));
  const [folder] = folders;
  const picture = others.find(isPicture);
  const problems = [
    folder && `${folder} is a folder. Drop the files that are in it, or a zip of it.`,
    picture && `${picture.name} is a picture. To read its board, drop it by itself on Find or Convert.`,
  ];
  return {
    usable: others.filter((file) => !isPicture(file)),
    problem: problems.filter(Boolean).join(" ") || undefined,
  };
}

/** The start of a file as text. Notepad may save UTF-16, which `File.text` does not read. */
export async function startOf(file: File, bytes: number): Promise<string> {
  const start = new Uint8Array(await file.slice(0, bytes).arrayBuffer());
  return new TextDecoder(start[0] === 0xff && start[1] === 0xfe ? "utf-16le" : "utf-8").decode(start).trim();
}
