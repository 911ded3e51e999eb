import { useEffect, useRef, useState, type ReactElement } from "react";
import { storedToken, storeToken } from "./api/credentials";
import { PieceSprites } from "./board/symbols";
import { Link } from "./common/Link";
import { currentPage, fileAddress, useLocation } from "./common/location";
import { Problem } from "./common/Problem";
import { ThemeButton } from "./common/ThemeButton";
import { ConvertPage } from "./convert/ConvertPage";
import { FindPage } from "./find/FindPage";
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

  return (
    <>
      <PieceSprites />
      <header className="top">
        <Link href="/" className="brand" aria-label="Dejaboard">
          <img src={fileAddress("icon.svg")} alt="" />
          <span>Dejaboard</span>
        </Link>
        <nav aria-label="Pages">
          {Object.entries(PAGES).map(([to, name]) => (
            <Link
              key={to}
              href={to + (to === path ? search : (searches.current[to] ?? ""))}
              aria-current={to === path ? "page" : undefined}
            >
              {name}
            </Link>
          ))}
        </nav>
        <ThemeButton />
      </header>
      {library.role === "stranger" || (isSigningIn && !library.holdsToken) ? (
        <main>
          <TokenForm
            title={library.role === "stranger" ? "This library is private" : "For the site’s operator"}
            onEntered={library.refresh}
          />
        </main>
      ) : (
        <main>
          <Problem message={library.error} />
          {path === "/" && <FindPage library={library} />}
          {path === "/library" && <LibraryPage library={library} />}
          {path === "/convert" && <ConvertPage />}
          {/* This page stays mounted, because the address cannot hold its files. */}
          <div hidden={path !== "/mosaic"}>
            <MosaicPage />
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
