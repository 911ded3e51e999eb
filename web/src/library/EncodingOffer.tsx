import { useState, type ReactElement } from "react";
import { messageOf } from "../api/errors";
import { Problem } from "../common/Problem";
import { EncodingChoice } from "./EncodingChoice";
import type { Task } from "./tasks";
import type { Library } from "./useLibrary";

/** Reads a file again, if its import warned that it is not in UTF-8. */
export function EncodingOffer({ task, library }: { task: Task; library: Library }): ReactElement | null {
  const [encoding, setEncoding] = useState("");
  const [error, setError] = useState<string>();
  const { file, job } = task;
  const outcome = job?.outcome;
  const lines = outcome ? [...outcome.warnings, ...outcome.errors] : [];
  if (!file || !job || task.isDismissed || !lines.some((line) => line.includes("not UTF-8"))) return null;

  // The misread games may go only if the collection holds no others.
  const held = library.collections?.find(({ name }) => name === job.collection)?.games;
  const readAgain = async (): Promise<void> => {
    if (held === outcome?.added) await library.remove(job.collection);
    library.dismiss(task);
    library.addFiles([file], encoding);
  };
  return (
    <div className="row wrap">
      <span className="quiet">
        This file is in an older encoding. If names are garbled, choose its alphabet:
      </span>
      <EncodingChoice label={`Encoding of ${file.name}`} value={encoding} onChange={setEncoding} />
      <button
        type="button"
        disabled={!encoding}
        onClick={() => void readAgain().catch((fault: unknown) => setError(messageOf(fault)))}
      >
        Read it again
      </button>
      <Problem message={error} />
    </div>
  );
}
