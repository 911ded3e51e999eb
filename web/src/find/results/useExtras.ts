import { useContext, useState } from "react";
import type { Collection } from "../../api/schema";
import { observable, useObserved } from "../../common/observable";
import { HostContext } from "../../host";

const KEY = "dejaboard-extras";
const NEVER = observable(false);

/**
 * The overview and the near misses read the moves of most games. So while a static site would have to fetch those,
 * this returns a function with which the user asks for these extras. Otherwise they come unasked.
 */
export function useExtrasRequest(searched: Collection[]): (() => void) | undefined {
  const fetchesGames = useObserved(useContext(HostContext).fetchesGames ?? NEVER);
  const [isWanted, setWanted] = useState(() => sessionStorage.getItem(KEY) !== null);
  if (isWanted || !fetchesGames || !searched.some(({ published }) => published)) return undefined;
  return () => {
    sessionStorage.setItem(KEY, "wanted");
    setWanted(true);
  };
}
