import type { ReactElement } from "react";
import { api } from "../api/client";
import { hasStatus } from "../api/errors";
import { startOf } from "../common/droppedFiles";
import { DropTarget } from "../common/DropTarget";
import { hasPgnTags } from "../common/pastedText";
import { firstBoard } from "./pasting";

/** Enough for any one game, and within the limit on a request's size. */
const LONGEST_TEXT = 60_000;

interface Props {
  onBoard: (board: string) => void;
  onPicture: (file: File) => void;
}

/** Converts the board that is dropped or pasted on the page. One that cannot be read changes nothing. */
export function ConvertDrops({ onBoard, onPicture }: Props): ReactElement {
  const take = async (text: string, name: string, isOneOfMany = false): Promise<string | undefined> => {
    if (!text) throw new Error(`${name} is empty.`);
    if (text.includes("\0"))
      throw new Error(
        `${name} is not text. Convert reads a FEN, another notation, a game’s PGN or a picture.`,
      );
    const { board, hasMore } = firstBoard(text.slice(0, LONGEST_TEXT));
    await api.convert({ board }, new AbortController().signal).catch((error: unknown) => {
      if (!(error instanceof Error && hasStatus(error, 400))) throw error;
      throw new Error(`${name} is not a board: ${error.message.replace(/^board: /i, "")}`);
    });
    onBoard(board);
    const isFirst = hasMore || isOneOfMany;
    if (hasPgnTags(board)) return `This is the final position of the ${isFirst ? "first " : ""}game.`;
    return isFirst ? "Convert takes one board at a time. This is the first." : undefined;
  };
  return (
    <DropTarget
      hint="Drop to convert the board"
      onFiles={async ([file, ...others]) =>
        file && take(await startOf(file, LONGEST_TEXT), file.name, others.length > 0)
      }
      onPicture={onPicture}
      onText={(text) => take(text, "That text")}
    />
  );
}
