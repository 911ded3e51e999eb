import type { ReactElement } from "react";
import { DropTarget } from "../common/DropTarget";
import { hasPgnTags, isMoves } from "../common/pastedText";
import { addDropped, dropHint, pastedGames } from "./droppedGames";
import type { Library } from "./useLibrary";

const isSiteAddress = (text: string): boolean =>
  /^(https?:\/\/)?(www\.)?(lichess\.org|chess\.com)\/\S+$/i.test(text);

/** Adds the files, the PGN or the account that is dropped or pasted on the Library page. */
export function LibraryDrops({ library }: { library: Library }): ReactElement {
  const onFiles = (files: File[]): undefined => {
    addDropped(library, files);
  };
  const onText = (text: string): undefined => {
    if (hasPgnTags(text) || isMoves(text) || library.role === "reader") onFiles([pastedGames(text)]);
    else if (isSiteAddress(text)) library.sync(text);
    else
      throw new Error(
        "That is neither PGN nor the address of an account or a study. To search for it, paste it on the Find page.",
      );
  };
  return <DropTarget hint={dropHint(library)} {...{ onFiles, onText }} />;
}
