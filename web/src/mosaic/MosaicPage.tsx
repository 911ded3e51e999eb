import { useCallback, useState, type ReactElement } from "react";
import { api } from "../api/client";
import { FileDrop } from "../common/FileDrop";
import { Problem } from "../common/Problem";
import { useAnswer } from "../common/useAnswer";
import { MosaicResult } from "./MosaicResult";

export function MosaicPage(): ReactElement {
  const [source, setSource] = useState<File | "example">();
  const [size, setSize] = useState("");
  const assemble = useCallback(
    async (signal: AbortSignal) => {
      if (!source) return undefined;
      const file = source === "example" ? await api.example("tiles.tsv", "tiles.tsv") : source;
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
            <button type="button" className="link" onClick={() => setSource("example")}>
              try a small example
            </button>
            .
          </p>
        )}
        <FileDrop
          title={result ? "Drop or choose another file" : "Drop a file of submissions here, or choose one"}
          hint={
            result ? "" : "The community’s TSV or JSON, or one LEFEN or LEON a line; zip several together"
          }
          onFiles={([file]) => setSource(file ?? source)}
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
