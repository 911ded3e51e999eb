import { useRef } from "react";
import { addressWith, navigate, type AddressChanges } from "../common/location";

/** Changes the address. `typed` says that the change is one keystroke. */
export type Change = (changes: AddressChanges, typed?: boolean) => void;

/**
 * A run of typing in one field is one step for Back and for Undo. Calls `onStep` before each new step.
 * `complete` adds whatever else has to change.
 */
export function useChange(
  complete: (changes: AddressChanges, typed: boolean) => AddressChanges,
  onStep: (changes: AddressChanges) => void,
): Change {
  const typing = useRef({ field: "", address: "" });
  return (changes, typed = false) => {
    const field = typed ? Object.keys(changes).join() : "";
    const continues = typed && typing.current.field === field && typing.current.address === addressWith({});
    const all = complete(changes, typed);
    if (!continues) onStep(all);
    navigate(addressWith(all), continues);
    typing.current = { field, address: addressWith({}) };
  };
}

/** The names in a parameter, whether it is written `with=fork&with=pin` or `with=fork,pin`. */
export const namesIn = (parameters: URLSearchParams, name: string): string[] =>
  parameters
    .getAll(name)
    .flatMap((value) => value.split(","))
    .filter(Boolean);

export const toggled = (list: string[], item: string): string[] =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

export const cleared = (names: string[]): AddressChanges =>
  Object.fromEntries(names.map((name) => [name, ""]));

export const NO_REPLAY = cleared(["game", "ply", "line", "next", "at", "at_line"]);
