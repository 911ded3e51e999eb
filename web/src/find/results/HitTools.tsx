import type { ReactElement } from "react";
import type { Change } from "../address";
import { Choice } from "../Choice";
import { ORDERS } from "../options";
import { MOST_ON_SHEET, savedCount, type Format, type Saving } from "./useSaving";
import type { Found } from "./useSearch";

interface Props {
  found: Found;
  saving: Saving;
  onChange: Change;
}

/** The menus that sort and download the hits. */
export function HitTools({ found, saving, onChange }: Props): ReactElement {
  const { request, results } = found;
  const { total } = results;
  const usualOrder = request.fuzzy ? "memorable" : "newest";
  const count = savedCount(found);
  const matching = results.variations
    ? "Those in variations"
    : request.fuzzy
      ? "Those that fit"
      : "All the games";
  const games = total === 0 ? `The ${count} nearest` : matching;
  return (
    <>
      {total > 1 && (
        <Choice
          className="chip"
          aria-label="Order"
          value={request.sort ?? usualOrder}
          choices={ORDERS}
          onChange={(sort) => onChange({ sort: sort === usualOrder ? "" : sort })}
        />
      )}
      <Choice
        className="chip saving"
        aria-label="Download"
        value=""
        disabled={saving.isPending}
        choices={{
          "": saving.isPending ? "Preparing…" : "Download",
          pgn: `${games}, as PGN`,
          csv: `${games}, as a CSV table`,
          png: count > MOST_ON_SHEET ? `Diagrams of the first ${MOST_ON_SHEET}` : "A sheet of diagrams",
        }}
        onChange={(format) => saving.save(found, format as Format)}
      />
    </>
  );
}
