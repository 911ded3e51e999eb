import { observable } from "../common/observable";
import { counted } from "../common/words";
import { hasFailed, isUnderWay } from "./tasks";
import type { Library } from "./useLibrary";

/** The alphabet that is chosen in the form in view, if any. It also applies to files dropped beside the form. */
export const chosenEncoding = observable("");

export const pastedGames = (pgn: string): File => new File([pgn], "Pasted games.pgn");

export const dropHint = ({ role }: Library): string =>
  role === "owner" ? "Drop to add the games to your library" : "You cannot add files to this library";

/** Throws an error that says why, if this user cannot add files. */
export function addDropped(library: Library, files: File[]): void {
  if (!library.collections) throw new Error("The library has not loaded yet, so nothing was added.");
  if (library.role === "visitor")
    throw new Error("This site does not take files of games. Give it a chess.com or Lichess name instead.");
  if (library.role !== "owner") throw new Error("You can search this library, but not add games to it.");
  library.addFiles(files, chosenEncoding.get());
}

/** One sentence on how the import of these files is going. */
export function importNews({ tasks }: Library, files: File[]): string {
  const own = tasks.filter(({ file }) => file && files.includes(file));
  const source = files.length === 1 ? (files[0]?.name ?? "") : counted(files.length, "file");
  if (own.some(isUnderWay)) return `Adding the games of ${source}…`;
  const added = own.reduce((sum, { job }) => sum + (job?.outcome?.added ?? 0), 0);
  if (added > 0) return `Added ${counted(added, "game")} from ${source}.`;
  const isKnown = own.every((task) => !hasFailed(task) && task.job?.outcome?.duplicates);
  return isKnown ? `You already have the games of ${source}.` : `No games were added from ${source}.`;
}
