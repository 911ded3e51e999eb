import { useRef } from "react";
import { addressWith, navigate } from "../common/location";

/** Changes parameters of the address. An empty value removes one. `typed` marks a keystroke. */
export type Change = (changes: Record<string, string>, typed?: boolean) => void;

/** A run of typing in one field is one step for Back and for Undo. `onStep` is told before each new step. */
export function useChange(onStep: (changes: Record<string, string>) => void): Change {
  const typing = useRef({ field: "", address: "" });
  return (changes, typed = false) => {
    const field = typed ? Object.keys(changes).join() : "";
    const continues = typed && typing.current.field === field && typing.current.address === addressWith({});
    if (!continues) onStep(changes);
    navigate(addressWith(changes), continues);
    typing.current = { field, address: addressWith({}) };
  };
}

export const listIn = (parameters: URLSearchParams, name: string): string[] =>
  parameters.get(name)?.split(",").filter(Boolean) ?? [];

export const toggled = (list: string[], item: string): string =>
  (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]).join();

export const cleared = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, ""]));

export const NO_REPLAY = cleared(["game", "ply", "at"]);
