import { createContext, Fragment, useContext, type ReactElement } from "react";

/** Returns the function that shows a frequency's tile, or undefined if there is no tile to show. */
export const TileFinder = createContext<(frequency: number) => (() => void) | undefined>(() => undefined);

/** Frequencies with commas between them. Each leads to its tile. */
export function Frequencies({ list }: { list: number[] }): ReactElement {
  const find = useContext(TileFinder);
  return (
    <>
      {list.map((frequency, at) => {
        const show = find(frequency);
        return (
          <Fragment key={frequency}>
            {at > 0 && ", "}
            {show ? (
              <button type="button" className="link" aria-label={`Frequency ${frequency}`} onClick={show}>
                {frequency}
              </button>
            ) : (
              frequency
            )}
          </Fragment>
        );
      })}
    </>
  );
}
