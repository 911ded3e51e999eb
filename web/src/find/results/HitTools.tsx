import type { ReactElement } from "react";
import type { Change } from "../address";
import { Choice } from "../Choice";
import { ORDERS } from "../options";
import { MOST_ON_SHEET, type Format, type Saving } from "./useSaving";
import type { Found } from "./useSearch";

interface Props {
  found: Found;
  saving: Saving;
  onChange: Change;
}

/** The menus that sort and download the hits. */
export function HitTools({ found, saving, onChange }: Props): ReactElement {
  const { total } = found.results;
  return (
    <>
      {total > 1 && (
        <Choice
          className="chip"
          aria-label="Order"
          value={found.request.sort ?? ""}
          choices={ORDERS}
          onChange={(sort) => onChange({ sort })}
        />
      )}
      <Choice
        className="chip saving"
        aria-label="Download"
        value=""
        disabled={saving.isPending}
        choices={{
          "": saving.isPending ? "Preparing…" : "Download",
          pgn: "All the games, as PGN",
          csv: "A table of all, as CSV",
          png: total > MOST_ON_SHEET ? `Diagrams of the first ${MOST_ON_SHEET}` : "A sheet of diagrams",
        }}
        onChange={(format) => saving.save(found, format as Format)}
      />
    </>
  );
}
