import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api } from "../../api/client";
import type { Search } from "../../api/schema";
import { download } from "../../common/download";
import { Problem } from "../../common/Problem";
import type { Change } from "../address";
import { Choice } from "../Choice";
import { ORDERS } from "../options";
import type { Listing } from "./useSearch";

type Format = NonNullable<Search["format"]>;

const MOST_ON_SHEET = 120;

/** Sorting and downloading. */
export function HitTools({
  listing: { request, page },
  onChange,
}: {
  listing: Listing;
  onChange: Change;
}): ReactElement {
  const saving = useMutation({
    mutationFn: (format: Format) =>
      api.searchAsFile({ ...request, format, ...(format === "png" && { limit: MOST_ON_SHEET }) }),
    onSuccess: (file, format) => download(`games.${format}`, file),
  });
  return (
    <>
      {page.total > 1 && (
        <Choice
          className="chip"
          aria-label="Order"
          value={request.sort ?? ""}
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
          png: page.total > MOST_ON_SHEET ? `Diagrams of the first ${MOST_ON_SHEET}` : "A sheet of diagrams",
        }}
        onChange={(format) => saving.mutate(format as Format)}
      />
      <Problem message={saving.error?.message} />
    </>
  );
}
