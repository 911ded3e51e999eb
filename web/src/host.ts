import { createContext, type ComponentType } from "react";
import type { Observable } from "./common/observable";
import type { Library } from "./library/useLibrary";

type Part = ComponentType<{ library: Library }>;

/** The overview and the near misses read the moves of most games, which a static site may have to fetch. */
export interface Extras {
  /** About the most that they fetch, such as "130 MB". */
  size: string;
  allow: () => void;
}

/** What the static site adds to the app. A server adds nothing. */
export interface Host {
  /** On the pages Find and Library. */
  Notices?: Part;
  /** Below the list of collections. */
  LibraryPanels?: Part;
  /** Below the form that names an account. */
  AccountNote?: Part;
  /** Set while the published games are not all on this device, and the user has not agreed to fetch much of them. */
  extras?: Observable<Extras | undefined>;
  /** Whether the published games are out of reach. */
  isCutOff?: Observable<boolean>;
}

export const HostContext = createContext<Host>({});
