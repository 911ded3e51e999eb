import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { Problem } from "../common/Problem";
import { EncodingChoice } from "./EncodingChoice";
import type { Task } from "./tasks";
import type { Library } from "./useLibrary";

/** If an import warned that its file is not UTF-8, offers to import it again in another encoding. */
export function EncodingOffer({ task, library }: { task: Task; library: Library }): ReactElement | null {
  const [encoding, setEncoding] = useState("");
  const { file, job } = task;
  const rereading = useMutation({
    mutationFn: async (again: File) => {
      // Remove the misread games only if the collection has no others.
      const collection = library.collections?.find(({ name }) => name === job?.collection);
      if (collection && collection.games === job?.outcome?.added) await library.remove(collection.name);
      library.dismiss(task);
      library.addFiles([again], encoding);
    },
  });
  const lines = job?.outcome ? [...job.outcome.warnings, ...job.outcome.errors] : [];
  if (!file || task.isDismissed || !lines.some((line) => line.includes("not UTF-8"))) return null;
  return (
    <div className="row wrap">
      <span className="quiet">
        This file is in an older encoding. If names are garbled, choose its alphabet:
      </span>
      <EncodingChoice label={`Encoding of ${file.name}`} value={encoding} onChange={setEncoding} />
      <button type="button" disabled={!encoding} onClick={() => rereading.mutate(file)}>
        Read it again
      </button>
      <Problem message={rereading.error?.message} />
    </div>
  );
}
