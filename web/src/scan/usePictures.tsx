import { useState, type ReactElement } from "react";
import type { ScannedBoard } from "../api/schema";
import { ScanDialog } from "./ScanDialog";

export interface Pictures {
  read: (file: File) => void;
  /** The page must render it. */
  dialog: ReactElement | undefined;
}

/** Lets a page take a board from a picture. `action` labels the button with which the user accepts the board. */
export function usePictures(action: string, onBoard: (board: ScannedBoard) => void): Pictures {
  const [shown, setShown] = useState<{ file: File; number: number }>();
  return {
    read: (file) => setShown({ file, number: (shown?.number ?? 0) + 1 }),
    dialog: shown && (
      <ScanDialog
        key={shown.number}
        file={shown.file}
        {...{ action, onBoard }}
        onClose={() => setShown(undefined)}
      />
    ),
  };
}
