import { createContext, type ComponentType } from "react";
import type { Observable } from "./common/observable";
import type { Library } from "./library/useLibrary";

type Part = ComponentType<{ library: Library }>;

/** What the static site adds to the app. A server adds nothing. */
export interface Host {
  /** On the pages Find and Library. */
  Notices?: Part;
  /** Below the list of collections. */
  LibraryPanels?: Part;
  /** Below the form that names an account. */
  AccountNote?: Part;
  /** Whether a search of the published games would have to fetch some of them. */
  fetchesGames?: Observable<boolean>;
}

export const HostContext = createContext<Host>({});
