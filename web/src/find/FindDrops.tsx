import { useState, type ReactElement } from "react";
import { api } from "../api/client";
import { hasStatus } from "../api/errors";
import { startOf } from "../common/droppedFiles";
import { DropTarget } from "../common/DropTarget";
import { Link } from "../common/Link";
import { currentPage } from "../common/location";
import { hasPgnTags, oneLine, slashesIn } from "../common/pastedText";
import { addDropped, dropHint, importNews, pastedGames } from "../library/droppedGames";
import type { Library } from "../library/useLibrary";

const LARGEST_BOARD_FILE = 500;
/** The text becomes part of the page's address. */
const LONGEST_TEXT = 4000;

interface Props {
  library: Library;
  onBoard: (pattern: string) => void;
  onWords: (words: string) => void;
  onPicture: (file: File) => void;
}

const isWholeBoard = (text: string): boolean =>
  slashesIn(text) >= 7 && slashesIn(text) <= 9 && !text.includes("\n") && !hasPgnTags(text);

/** Returns the text of the board, if the core can read one. */
async function patternOf(text: string): Promise<string | undefined> {
  try {
    const { fen } = await api.convert({ board: text }, new AbortController().signal);
    // This leaves out a label or a web address around the FEN.
    return (text.includes("/") ? fen : null) ?? text;
  } catch (error) {
    if (!hasStatus(error, 400)) throw error;
    return undefined;
  }
}

/** A board that is pasted beside other text in the search box would only spoil both. */
function spoilsTheBox(field: HTMLInputElement | HTMLTextAreaElement, text: string): boolean {
  const selected = (field.selectionEnd ?? 0) - (field.selectionStart ?? 0);
  return (
    field.closest("[role=search]") !== null && isWholeBoard(text) && selected < field.value.trim().length
  );
}

/** On the Find page, games are added to the library, a position or a picture becomes the board, and words are searched for. */
export function FindDrops({ library, onBoard, onWords, onPicture }: Props): ReactElement {
  const [added, setAdded] = useState<File[]>();
  const add = (files: File[]): void => {
    addDropped(library, files);
    setAdded(files);
  };
  const search = async (text: string): Promise<void> => {
    const pattern = await patternOf(text);
    if (currentPage() !== "/") return;
    if (pattern) onBoard(pattern);
    else onWords(text);
  };
  const onFiles = async (files: File[]): Promise<undefined> => {
    setAdded(undefined);
    const [file] = files;
    const text =
      file && files.length === 1 && file.size <= LARGEST_BOARD_FILE ? await startOf(file, file.size) : "";
    if (isWholeBoard(text)) await search(text);
    else add(files);
  };
  const onText = async (text: string): Promise<undefined> => {
    setAdded(undefined);
    const isSearchable = text.length <= LONGEST_TEXT;
    // Someone who cannot add a game can still look for it.
    if (hasPgnTags(text) && (library.role === "owner" || !isSearchable)) add([pastedGames(text)]);
    else if (isSearchable) await search(oneLine(text));
    else throw new Error("That text is too long to search for, and it is not PGN.");
  };
  const status = added && (
    <>
      {importNews(library, added)} <Link href="/library">See the details</Link>
    </>
  );
  return (
    <DropTarget
      hint={dropHint(library)}
      takesFromField={spoilsTheBox}
      {...{ onFiles, onText, onPicture, status }}
    />
  );
}
