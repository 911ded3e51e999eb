import { useContext } from "react";
import type { Collection } from "../api/schema";
import { observable, useObserved } from "../common/observable";
import { HostContext, type Extras } from "../host";
import type { Library } from "../library/useLibrary";

const NOTHING = observable(undefined);

interface Scope {
  /** The collections that a search names. None means all. */
  scope: string[];
  searched: Collection[];
  extras?: Extras;
}

/** Which games are searched. `named` is the collection that the user has chosen, if any. */
export function useScope({ collections = [], accounts }: Library, named: string | null): Scope {
  const host = useContext(HostContext);
  const extras = useObserved<Extras | undefined>(host.extras ?? NOTHING);
  const isCutOff = useObserved<boolean | undefined>(host.isCutOff ?? NOTHING);
  const usual = isCutOff
    ? collections.flatMap(({ name, published }) => (published ? [] : name))
    : accounts.filter((name) =>
        collections.some((each) => each.name === name && (each.games > 0 || each.partial)),
      );
  const scope = named ? [named] : usual;
  const searched = collections.filter(({ name }) => scope.length === 0 || scope.includes(name));
  return { scope, searched, extras: searched.some(({ published }) => published) ? extras : undefined };
}
