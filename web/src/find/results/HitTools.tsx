import { useState, type ReactElement } from "react";
import { api } from "../../api/client";
import { messageOf } from "../../api/errors";
import { download } from "../../common/download";
import { Problem } from "../../common/Problem";
import type { Change } from "../address";
import { Choice } from "../Choice";
import { ORDERS } from "../options";
import type { Listing } from "./useSearch";

const MOST_ON_SHEET = 120;

/** Sorting and downloading. */
export function HitTools({
  listing: { request, page },
  onChange,
}: {
  listing: Listing;
  onChange: Change;
}): ReactElement {
  const [saving, setSaving] = useState<{ isBusy?: boolean; error?: string }>({});
  const save = async (format: string): Promise<void> => {
    setSaving({ isBusy: true });
    try {
      download(
        `games.${format}`,
        await api.hitsAs({ ...request, ...(format === "png" && { limit: MOST_ON_SHEET }) }, format),
      );
      setSaving({});
    } catch (error) {
      setSaving({ error: messageOf(error) });
    }
  };
  return (
    <>
      {page.total > 1 && (
        <Choice
          className="chip"
          aria-label="Order"
          value={String(request.sort ?? "")}
          choices={ORDERS}
          onChange={(sort) => onChange({ sort })}
        />
      )}
      <Choice
        className="chip saving"
        aria-label="Download"
        value=""
        disabled={saving.isBusy}
        choices={{
          "": saving.isBusy ? "Preparing…" : "Download",
          pgn: "All the games, as PGN",
          csv: "A table of all, as CSV",
          png: page.total > MOST_ON_SHEET ? `Diagrams of the first ${MOST_ON_SHEET}` : "A sheet of diagrams",
        }}
        onChange={(format) => void save(format)}
      />
      <Problem message={saving.error} />
    </>
  );
}
