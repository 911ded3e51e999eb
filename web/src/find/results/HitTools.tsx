import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api } from "../../api/client";
import type { Search } from "../../api/schema";
import { download } from "../../common/download";
import { Problem } from "../../common/Problem";
import type { Change } from "../address";
import { Choice } from "../Choice";
import { ORDERS } from "../options";

type Format = NonNullable<Search["format"]>;

const MOST_ON_SHEET = 120;

interface Props {
  request: Search;
  total: number;
  onChange: Change;
}

/** The menus that sort and download the hits. */
export function HitTools({ request, total, onChange }: Props): ReactElement {
  const saving = useMutation({
    mutationFn: (format: Format) =>
      api.searchAsFile({ ...request, format, ...(format === "png" && { limit: MOST_ON_SHEET }) }),
    onSuccess: (file, format) => download(`games.${format}`, file),
  });
  return (
    <>
      {total > 1 && (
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
          png: total > MOST_ON_SHEET ? `Diagrams of the first ${MOST_ON_SHEET}` : "A sheet of diagrams",
        }}
        onChange={(format) => saving.mutate(format as Format)}
      />
      <Problem message={saving.error?.message} />
    </>
  );
}
