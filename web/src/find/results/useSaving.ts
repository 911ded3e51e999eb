import { useMutation } from "@tanstack/react-query";
import { api } from "../../api/client";
import { isLasting, isMissingCollection } from "../../api/errors";
import { download } from "../../common/download";
import { fileNameOf, MOST_ON_SHEET, type FileKind } from "../keep/Formats";
import type { Found } from "./useSearch";

export type SearchFile = FileKind<"pdf" | "pgn" | "csv" | "png">;

const NOT_BACK =
  "Nothing was saved, because this site has to fetch some of the games again. Try again when they are back.";

export interface Saving {
  save: (found: Found, kind: SearchFile) => void;
  isPending: boolean;
  /** Why the last file was not saved. */
  error?: string;
  /** Unset if it would fail in the same way. */
  retry?: () => void;
}

/** A file has the games that match. If none does, it has the first page of the nearest. */
export const savedCount = ({ results }: Found): number => results.total || results.hits.length;

async function fileOf(found: Found, kind: SearchFile): Promise<Blob> {
  const { request, results } = found;
  // Since the search, a public site may have lost an account and got only part of it back.
  const named = [request.in ?? []].flat();
  const collections = named.length > 0 ? await api.collections(named) : [];
  const partial = collections.filter((each) => each.partial && named.includes(each.name));
  if (partial.some(({ name }) => !results.partial?.includes(name))) throw new Error(NOT_BACK);
  // Without a limit, a fuzzy search would add some of the nearest games to a table or a sheet.
  const count = request.fuzzy ? savedCount(found) : undefined;
  const isSheet = kind.format === "png" || kind.format === "pdf";
  const limit = isSheet ? Math.min(count ?? Infinity, MOST_ON_SHEET) : count;
  return api.searchAsFile({ ...request, ...kind, limit });
}

/**
 * Saves a search's hits as a file. Call it above the results, which leave the page while a lost account is
 * fetched again. `refresh` reloads the collections.
 */
export function useSaving(isVisitor: boolean, refresh: () => void): Saving {
  const { mutate, variables, isPending, error } = useMutation({
    mutationFn: ({ found, kind }: { found: Found; kind: SearchFile }) => fileOf(found, kind),
    onSuccess: (file, { kind }) => download(fileNameOf(kind.format), file),
    onError: ({ message }) => message === NOT_BACK && refresh(),
  });
  const isLost = isVisitor && isMissingCollection(error);
  return {
    save: (found, kind) => mutate({ found, kind }),
    isPending,
    error: isLost ? NOT_BACK : error?.message,
    retry: isLost || !isLasting(error) ? () => variables && mutate(variables) : undefined,
  };
}
