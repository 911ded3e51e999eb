import { createTar } from "nanotar";
import { useCallback, useState, type ReactElement } from "react";
import { api } from "../api/client";
import { FileDrop } from "../common/FileDrop";
import { Problem } from "../common/Problem";
import { useAnswer } from "../common/useAnswer";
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

export function MosaicPage(): ReactElement {
  const [source, setSource] = useState<File[] | "example">();
  const [size, setSize] = useState("");
  const take = useCallback(
    (next: File[] | "example") => {
      if (next.length === 0) return;
      setSource(next);
      // A size that was typed for the last files is not that of these.
      setSize((typed) => (source ? "" : typed));
    },
    [source],
  );
  useDroppedFiles(take);
  const assemble = useCallback(
    async (signal: AbortSignal) => {
      if (!source) return undefined;
      const file = source === "example" ? await api.example("tiles.tsv", "tiles.tsv") : await asOne(source);
      return { mosaic: await api.mosaic(file, size.trim(), { signal }), arrived: performance.now() };
    },
    [source, size],
  );
  const { value, error, loading } = useAnswer(assemble, size ? 500 : 0);
  const result = error ? undefined : value;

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
      {source && loading && <progress aria-label="Assembling" />}
      <Problem message={error} />
      {result && <MosaicResult key={result.arrived} mosaic={result.mosaic} />}
    </div>
  );
}
