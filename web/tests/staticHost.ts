// Builds the static site, and serves it as a plain web host does.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import serveStatic from "serve-static";
import { listen } from "./fakeSites";

export const PROGRAM = process.env.DEJABOARD ?? "../build/release/dejaboard";

/** The site must work in any folder. */
const FOLDER = "/club/chess/";

/** Builds a site inside `parent`, with the games of `library` if one is given. `env` is as for scripts/site. */
export function buildSite(parent: string, env: Record<string, string>, library?: string) {
  const directory = mkdtempSync(join(parent, "site-"));
  if (library) execFileSync(PROGRAM, ["--library", library, "publish", join(directory, "games")]);
  execFileSync(process.execPath, ["tools/site.js", directory], { env });
  return directory;
}

/** The bytes of a site's code, with gzip. */
export const packedSize = (site: string) =>
  readdirSync(site)
    .filter((name) => /\.(wasm|js|css)$/.test(name))
    .reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);

export async function serveSite(directory: string) {
  const state = {
    directory,
    hasRanges: true,
    isDown: false,
    /** Storing the site for offline use takes time that most tests can spare. */
    hasServiceWorker: false,
    /** More files, by their names. */
    extras: new Map<string, Uint8Array>(),
    /** What it has sent of the published games. */
    gameBytes: 0,
    gameRequests: 0,
  };
  const stand = await listen((request, response) => {
    const { url = "" } = request;
    if (state.isDown) return request.destroy();
    if (state.extras.has(url.slice(1))) return response.end(state.extras.get(url.slice(1)));
    if (!url.startsWith(FOLDER) || (url.endsWith("service-worker.js") && !state.hasServiceWorker))
      return response.writeHead(404).end();
    if (url.endsWith(".seg")) {
      ++state.gameRequests;
      response.on("finish", () => (state.gameBytes += Number(response.getHeader("Content-Length"))));
    }
    Object.assign(request, { originalUrl: url, url: url.slice(FOLDER.length - 1) });
    serveStatic(state.directory, { acceptRanges: state.hasRanges })(request, response, () =>
      response.writeHead(404).end(),
    );
  });
  return { ...stand, state, url: stand.url + FOLDER };
}
