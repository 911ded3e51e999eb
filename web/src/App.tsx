import { useEffect, useRef, useState, type ReactElement } from "react";
import { storedToken, storeToken } from "./api/credentials";
import { PieceSprites } from "./board/symbols";
import { DropTarget } from "./common/DropTarget";
import { Link } from "./common/Link";
import { currentPage, fileAddress, useLocation } from "./common/location";
import { Problem } from "./common/Problem";
import { ThemeButton } from "./common/ThemeButton";
import { ToolsMenu } from "./common/ToolsMenu";
import { ConvertPage } from "./convert/ConvertPage";
import { FindPage } from "./find/FindPage";
import { LibraryDrops } from "./library/LibraryDrops";
import { LibraryPage } from "./library/LibraryPage";
import { TokenForm } from "./library/TokenForm";
import { useLibrary } from "./library/useLibrary";
import { MosaicPage } from "./mosaic/MosaicPage";

const PAGES: Record<string, string> = {
  "/": "Find",
  "/library": "Library",
  "/convert": "Convert",
  "/mosaic": "Mosaic",
};

/** What each page is for that is in the menu of tools, and not in the main one. */
const TOOLS: Record<string, string> = {
  "/convert": "A position in another notation, or as a picture",
  "/mosaic": "Assemble the Destiny 2 chess puzzle",
};

function askForToken(): never {
  throw new Error("Enter the token first.");
}

function signOut(): void {
  storeToken("");
  location.reload();
}

export function App(): ReactElement {
  const { search } = useLocation();
  const library = useLibrary();
  const [isSigningIn, setSigningIn] = useState(false);
  const path = currentPage() in PAGES ? currentPage() : "/";
  // Each page's last query string, so that its link returns to where the user left it.
  const searches = useRef<Record<string, string>>({});
  useEffect(() => {
    searches.current[path] = search;
    document.title = `${PAGES[path] ?? ""} · Dejaboard`;
  }, [path, search]);
  const linkTo = (page: string): ReactElement => (
    <Link
      key={page}
      href={page + (page === path ? search : (searches.current[page] ?? ""))}
      aria-current={page === path ? "page" : undefined}
    >
      {PAGES[page]}
      {page in TOOLS && <span className="quiet block">{TOOLS[page]}</span>}
    </Link>
  );

  return (
    <>
      <PieceSprites />
      <header className="top">
        <Link href="/" className="brand" aria-label="Dejaboard">
          <img src={fileAddress("icon.svg")} alt="" />
          <span>Dejaboard</span>
        </Link>
        <nav aria-label="Pages">
          {Object.keys(PAGES)
            .filter((page) => !(page in TOOLS))
            .map(linkTo)}
        </nav>
        <ToolsMenu isCurrent={path in TOOLS}>{Object.keys(TOOLS).map(linkTo)}</ToolsMenu>
        <ThemeButton />
      </header>
      {library.role === "stranger" || (isSigningIn && !library.holdsToken) ? (
        <main>
          <TokenForm
            title={library.role === "stranger" ? "This library is private" : "For the site’s operator"}
            onEntered={library.refresh}
          />
          <DropTarget hint="Enter the token first" onFiles={askForToken} onText={askForToken} />
        </main>
      ) : (
        <main>
          <Problem message={library.error} />
          {path === "/" && <FindPage library={library} />}
          {path === "/library" && <LibraryPage library={library} />}
          {path === "/library" && <LibraryDrops library={library} />}
          {path === "/convert" && <ConvertPage />}
          {/* This page stays mounted, because the address cannot hold its files. */}
          <div hidden={path !== "/mosaic"}>
            <MosaicPage isShown={path === "/mosaic"} />
          </div>
        </main>
      )}
      <footer>
        Pieces by Colin M. L. Burnett · <a href={fileAddress("licences.txt")}>Licences</a>
        {!IS_STATIC_SITE && (
          <>
            {" · "}
            <a href="/api/v1/openapi.json">API</a>
          </>
        )}
        {library.collections && (!library.holdsToken || storedToken()) && (
          <>
            {" · "}
            <button
              type="button"
              className="link"
              onClick={library.holdsToken ? signOut : () => setSigningIn(!isSigningIn)}
            >
              {library.holdsToken ? "Sign out" : isSigningIn ? "Back" : "Operator"}
            </button>
          </>
        )}
      </footer>
    </>
  );
}
