// @ts-check
// Bundles the app, and writes it as C++ with the other files that the server serves.
import { build } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { parse } from "yaml";

const [output = "", version = ""] = process.argv.slice(2);

/** @type {Record<string, string>} */
const contentTypes = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

const bundle = await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: "out",
  write: false,
  bundle: true,
  minify: true,
  metafile: true,
  jsx: "automatic",
  target: ["chrome100", "firefox100", "safari15"],
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "warning",
});

/** @param {string} folder */
const licenceIn = (folder) =>
  readFileSync(`${folder}/${readdirSync(folder).find((name) => name.startsWith("LICENSE"))}`, "utf8");

function licences() {
  const folders = Object.keys(bundle.metafile.inputs).flatMap(
    (path) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const texts = [...new Set(folders)].map((folder) => `${basename(folder)}\n\n${licenceIn(folder)}`);
  return [readFileSync("../NOTICE.md", "utf8"), ...texts].join("\n\n");
}

function openApi() {
  const document = /** @type {{ info: object }} */ (
    parse(readFileSync("../apps/server/openapi.yaml", "utf8"), { maxAliasCount: -1 })
  );
  return JSON.stringify({ ...document, info: { ...document.info, version } }, null, 1);
}

/** @type {Map<string, Uint8Array>} */
const files = new Map();
for (const file of bundle.outputFiles) files.set(`/${basename(file.path)}`, file.contents);
for (const name of ["index.html", "icon.svg"]) files.set(`/${name}`, readFileSync(`src/${name}`));
files.set("/examples/classics.pgn", readFileSync("../examples/classics.pgn"));
files.set("/examples/tiles.tsv", readFileSync("../docs/tiles.tsv"));
files.set("/licences.txt", Buffer.from(licences()));
files.set("/api/v1/openapi.json", Buffer.from(openApi()));

/** @param {number} byte */
const escaped = (byte) =>
  byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte))
    ? String.fromCharCode(byte)
    : `\\${byte.toString(8).padStart(3, "0")}`;

const entries = [...files].map(([path, bytes]) => {
  const type = contentTypes[extname(path)] ?? "text/plain; charset=utf-8";
  return `{"${path}", "${type}", {"${Array.from(bytes, escaped).join("")}", ${bytes.length}}}`;
});
writeFileSync(
  output,
  `// Generated.
#include "server/assets.hpp"
std::span<const dejaboard::Asset> dejaboard::assets() {
  static constexpr Asset all[] = {\n${entries.join(",\n")}};
  return all;
}
`,
);
