import { skipToken, useQuery } from "@tanstack/react-query";
import { createTar } from "nanotar";
import { useState, type ReactElement } from "react";
import { api } from "../api/client";
import { pause, useLatest } from "../api/queries";
import { DropTarget } from "../common/DropTarget";
import { FileDrop } from "../common/FileDrop";
import { Problem } from "../common/Problem";
import { counted } from "../common/words";
import { MosaicResult } from "./MosaicResult";

/** The server takes one file, which may be an archive. */
async function asOne(files: File[]): Promise<File> {
  const [only] = files;
  if (only && files.length === 1) return only;
  const entries = await Promise.all(
    files.map(async (file) => ({ name: file.name, data: await file.arrayBuffer() })),
  );
  return new File([new Uint8Array(createTar(entries))], `${files.length} files`);
}

interface Source {
  files: File[] | "example";
  /** Counts the user's choices. It stands for the files in the query's key, which must be JSON. */
  number: number;
}

export function MosaicPage({ isShown }: { isShown: boolean }): ReactElement {
  const [source, setSource] = useState<Source>();
  const [size, setSize] = useState("");
  const take = (files: Source["files"]): undefined => {
    setSource((old) => ({ files, number: (old?.number ?? 0) + 1 }));
  };
  // The last result stays in view if the next files or size cannot be used.
  const {
    data: result,
    error,
    isLoading,
  } = useLatest(
    useQuery({
      queryKey: ["mosaic", source?.number, size.trim()],
      queryFn: source
        ? async ({ signal, queryKey }) => {
            await pause(size ? 500 : 0, signal);
            const { files } = source;
            const file =
              files === "example" ? await api.example("tiles.tsv", "tiles.tsv") : await asOne(files);
            const mosaic = await api.mosaic(file, size.trim(), { signal });
            return { mosaic, name: file.name, isSized: size.trim() !== "", key: queryKey.join() };
          }
        : skipToken,
    }),
  );
  const problems = result?.mosaic.file_problems ?? [];

  return (
    <div className="stack">
      {isShown && (
        <DropTarget
          hint="Drop to assemble these submissions"
          onFiles={take}
          onText={(text) => take([new File([text], "The pasted text")])}
        />
      )}
      <section className={result ? "mosaic-start compact" : "panel mosaic-start"}>
        <h1>The mosaic</h1>
        {!result && (
          <p>
            Assemble the 4,096 boards of the Destiny 2 chess puzzle from what players typed in, mistakes and
            all. Or{" "}
            <button type="button" className="link" onClick={() => take("example")}>
              try a small example
            </button>
            .
          </p>
        )}
        <FileDrop
          title={result ? "Drop or choose other files" : "Drop files of submissions anywhere, or choose them"}
          hint={result ? "" : "The community’s TSV or JSON, or one LEFEN or LEON a line"}
          multiple
          onFiles={take}
        />
        <label className="row quiet">
          Grid size
          <input size={8} placeholder="64x64" value={size} onChange={({ target }) => setSize(target.value)} />
        </label>
      </section>
      {isLoading && <progress aria-label="Assembling" />}
      <Problem message={error?.message} />
      {error && result && <p className="quiet">Below is the earlier result, from {result.name}.</p>}
      {!error && result && problems.length > 0 && (
        <div className="problem" role="alert">
          This result lacks all or part of {counted(problems.length, "file")}:
          <ul className="notes" tabIndex={0}>
            {problems.map((problem, at) => (
              // The archive that `asOne` makes is not one that the user knows of.
              <li key={at}>{problem.replace(/^\d+ files[/:]\s*/, "")}</li>
            ))}
          </ul>
        </div>
      )}
      {!error && result?.isSized && (
        <p className="quiet">
          The grid is {result.mosaic.columns} by {result.mosaic.rows} because you typed that size.{" "}
          <button type="button" className="link" onClick={() => setSize("")}>
            Let the tiles decide
          </button>
        </p>
      )}
      {result && <MosaicResult key={result.key} mosaic={result.mosaic} />}
    </div>
  );
}
