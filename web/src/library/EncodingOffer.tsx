import { useState, type ReactElement } from "react";
import { alphabetOf, EncodingChoice } from "./EncodingChoice";
import type { Task } from "./tasks";
import type { Library } from "./useLibrary";

/** If a file was not Unicode, shows a name from it, and offers to read it again in another encoding. */
export function EncodingOffer({ task, library }: { task: Task; library: Library }): ReactElement | null {
  const [choice, setChoice] = useState("");
  const { file, job } = task;
  const { encoding, sample } = job?.outcome ?? {};
  if (!file || task.isDismissed || !encoding) return null;
  const readAgain = (): void => {
    library.dismiss(task);
    // The import itself replaces the games that were misread.
    library.addFiles([file], choice);
  };
  return (
    <>
      <p>
        Read as {alphabetOf(encoding)}, which gives{" "}
        <strong>
          <bdi>{sample}</bdi>
        </strong>
      </p>
      <div className="row wrap">
        <span className="quiet">If that is garbled:</span>
        <EncodingChoice
          label={`Encoding of ${file.name}`}
          placeholder="Choose another alphabet"
          value={choice}
          onChange={setChoice}
        />
        <button type="button" disabled={!choice} onClick={readAgain}>
          Read it again
        </button>
      </div>
    </>
  );
}
