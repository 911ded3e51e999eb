import { useMemo } from "react";

/** The same object for as long as the value's JSON stays the same, so that effects can depend on it. */
export function useSame<Value>(value: Value): Value {
  const text = JSON.stringify(value);
  return useMemo(() => JSON.parse(text) as Value, [text]);
}
