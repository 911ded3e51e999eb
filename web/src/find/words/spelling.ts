// The address holds a search's words as they were typed, and the page's controls show the options that those
// stand for. A change to one of these options has to put all of them in the address, in place of the words.
import { parametersWith, type AddressChanges } from "../../common/location";
import { cleared } from "../address";
import { SEARCH_PARAMETERS } from "../request";
import type { Reading } from "./useReading";

const NOT_CLUES = ["pattern", "fuzzy", "unsure", "sort", "flip", "mirror", "shift", "variations"];

export const NO_SEARCH = cleared(SEARCH_PARAMETERS);

/** Whether a search has more to it than its board. */
export const hasClues = (parameters: URLSearchParams): boolean =>
  SEARCH_PARAMETERS.some((name) => parameters.has(name) && !NOT_CLUES.includes(name));

/** A search that began in words keeps the box for words, so the text of its board is not shown there. */
export const isBoardInBox = (address: URLSearchParams): boolean => !address.has("fuzzy");

/** The address as it would be with options in place of its words. */
export const spelledOut = (address: URLSearchParams, reading?: Reading): URLSearchParams =>
  parametersWith(address, { ...reading?.given, words: "" });

/**
 * Makes changes replace the words. English could be read another way beside a new clue about the position, and
 * would then not find the games that were promised.
 */
export const inPlaceOfEnglish = (changes: AddressChanges, reading?: Reading): AddressChanges =>
  reading && !reading.understood.is_notation ? { ...reading.given, words: "", ...changes } : changes;

/** Adds what else must change in the address for a control's changes to take effect. */
export function completed(
  changes: AddressChanges,
  typed: boolean,
  address: URLSearchParams,
  reading?: Reading,
): AddressChanges {
  let all = changes;
  if (address.has("words") && !("words" in changes)) {
    const given = reading?.given ?? {};
    const isEnglish = "fuzzy" in given || address.has("fuzzy");
    const isTouched = (name: string): boolean => name in given || (name === "pattern" && !isEnglish);
    if (Object.keys(changes).some(isTouched)) all = { ...given, words: "", ...changes };
    else if (changes.pattern) all = { ...changes, fuzzy: "1", ...(reading && { words: reading.words }) };
  }
  const after = parametersWith(address, all);
  // Once only pieces are left, it is a pattern like any other. That must not change the box during typing.
  const isPlain = !hasClues(after) && !(typed && after.has("pattern"));
  return after.has("fuzzy") && isPlain ? { ...all, fuzzy: "", unsure: "" } : all;
}
