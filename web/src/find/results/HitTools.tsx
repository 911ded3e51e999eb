import { useState, type ReactElement } from "react";
import { counted } from "../../common/words";
import type { Change } from "../address";
import { Choice } from "../Choice";
import { Formats, MOST_ON_SHEET } from "../keep/Formats";
import { KeepDialog } from "../keep/KeepDialog";
import { ORDERS } from "../options";
import { savedCount, type Saving, type SearchFile } from "./useSaving";
import type { Found } from "./useSearch";

interface Props {
  found: Found;
  saving: Saving;
  onChange: Change;
}

function downloadTitle(found: Found): string {
  const { request, results } = found;
  if (results.total === 0) return `Download the ${savedCount(found)} nearest`;
  const games = counted(results.total, "game");
  if (results.variations) return `Download ${games} with a hit in a variation`;
  return request.fuzzy
    ? `Download ${games} that ${results.total === 1 ? "fits" : "fit"}`
    : `Download ${games}`;
}

/** The controls that sort and download the hits. */
export function HitTools({ found, saving, onChange }: Props): ReactElement {
  const { request, results } = found;
  const [isOpen, setOpen] = useState(false);
  const usualOrder = request.fuzzy ? "memorable" : "newest";
  const count = savedCount(found);
  const formats = (close: () => void): ReactElement => {
    const save = (kind: SearchFile): void => {
      close();
      saving.save(found, kind);
    };
    return (
      <>
        <Formats count={count} onChoose={save}>
          <button type="button" onClick={() => save({ format: "png" })}>
            Diagrams
          </button>
          <span className="quiet">
            One picture of {count > MOST_ON_SHEET ? `the first ${MOST_ON_SHEET}` : "the"} positions.
          </span>
        </Formats>
        <p className="quiet">To keep only some games, tick their cards.</p>
      </>
    );
  };
  return (
    <>
      {results.total > 1 && (
        <Choice
          className="chip"
          aria-label="Order"
          value={request.sort ?? usualOrder}
          choices={ORDERS}
          onChange={(sort) => onChange({ sort: sort === usualOrder ? "" : sort })}
        />
      )}
      <button
        type="button"
        className="chip"
        aria-haspopup="dialog"
        aria-disabled={saving.isPending}
        onClick={() => setOpen(!saving.isPending)}
      >
        {saving.isPending ? "Preparing…" : "Download"}
      </button>
      {isOpen && (
        <KeepDialog title={downloadTitle(found)} onClose={() => setOpen(false)}>
          {formats}
        </KeepDialog>
      )}
    </>
  );
}
