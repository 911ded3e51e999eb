import { skipToken, useQuery } from "@tanstack/react-query";
import { createTar } from "nanotar";
import { useCallback, useState, type ReactElement } from "react";
import { api } from "../api/client";
import { pause, useLatest } from "../api/queries";
import { FileDrop } from "../common/FileDrop";
import { Problem } from "../common/Problem";
import { useDroppedFiles } from "../common/useDroppedFiles";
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

export function MosaicPage(): ReactElement {
  const [source, setSource] = useState<Source>();
  const [size, setSize] = useState("");
  const take = useCallback(
    (files: Source["files"]) => {
      if (files.length === 0) return;
      setSource({ files, number: (source?.number ?? 0) + 1 });
      // A size that was typed for the previous files does not apply to these.
      if (source) setSize("");
    },
    [source],
  );
  useDroppedFiles(take);
  const { data, error, isLoading } = useLatest(
    useQuery({
      queryKey: ["mosaic", source?.number, size.trim()],
      queryFn: source
        ? async ({ signal, queryKey }) => {
            await pause(size ? 500 : 0, signal);
            const { files } = source;
            const file =
              files === "example" ? await api.example("tiles.tsv", "tiles.tsv") : await asOne(files);
            return { mosaic: await api.mosaic(file, size.trim(), { signal }), key: queryKey.join() };
          }
        : skipToken,
    }),
  );
  const result = error ? undefined : data;

  return (
    <div className="stack">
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
      {result && <MosaicResult key={result.key} mosaic={result.mosaic} />}
    </div>
  );
}
