// @ts-check
// The files that the server and the static site both have.
import { build } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath, URL } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} path relative to web/ */
export const read = (path) => readFileSync(join(WEB, path));

/**
 * Bundles a script, and returns its files by name and the packages in them.
 * @param {string} name
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 * @param {import("esbuild").BuildOptions} options
 */
export async function bundle(name, entry, constants = {}, options = {}) {
  const all = Object.entries({ ...constants, "process.env.NODE_ENV": "production" });
  const { outputFiles, metafile } = await build({
    target: ["chrome100", "firefox100", "safari15"],
    ...options,
    absWorkingDir: WEB,
    entryPoints: { [name]: entry },
    outdir: "out",
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    jsx: "automatic",
    define: Object.fromEntries(all.map(([key, value]) => [key, JSON.stringify(value)])),
    logLevel: "warning",
  });
  return {
    files: new Map(outputFiles.map(({ path, contents }) => [basename(path), Buffer.from(contents)])),
    packages: Object.keys(metafile.inputs).flatMap(
      (path) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
    ),
  };
}

/** The module that the app imports only when it first makes an animation. */
export const bundleGifEncoder = () =>
  bundle("gif", "src/find/replay/share/gifEncoder.ts", {}, { format: "esm" });

/** @param {string} folder */
function licenceOf(folder) {
  const file = readdirSync(join(WEB, folder)).find((name) => /^licen[cs]e/i.test(name));
  return `${basename(folder)}\n\n${read(`${folder}/${file}`)}`;
}

/**
 * The icon, the examples, and the licences of these packages and of any other libraries.
 * @param {string[]} packages
 * @param {string[]} otherLicences
 * @returns {[string, Buffer][]}
 */
export function commonFiles(packages, otherLicences = []) {
  const licences = [read("../NOTICE.md"), ...[...new Set(packages)].map(licenceOf), ...otherLicences];
  return [
    ["icon.svg", read("src/icon.svg")],
    ["examples/classics.pgn", read("../examples/classics.pgn")],
    ["examples/tiles.tsv", read("../docs/tiles.tsv")],
    ["licences.txt", Buffer.from(licences.join("\n\n"))],
  ];
}
