// @ts-check
// Bundles the app, and writes it as C++ with the other files that the server serves.
import { writeFileSync } from "node:fs";
import { extname } from "node:path";
import { parse } from "yaml";
import { bundle, bundleGifEncoder, commonFiles, read } from "./app-files.js";

const [output = "", version = ""] = process.argv.slice(2);

/** @type {Record<string, string>} */
const contentTypes = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

function openApi() {
  const document = /** @type {{ info: object }} */ (
    parse(read("../apps/server/openapi.yaml").toString(), { maxAliasCount: -1 })
  );
  return JSON.stringify({ ...document, info: { ...document.info, version } }, null, 1);
}

const app = await bundle("app", "src/main.ts", { IS_STATIC_SITE: false });
const gif = await bundleGifEncoder();
const files = new Map([...app.files, ...gif.files, ...commonFiles([...app.packages, ...gif.packages])]);
files.set("index.html", read("src/index.html"));
files.set("api/v1/openapi.json", Buffer.from(openApi()));

/** @param {number} byte */
const escaped = (byte) =>
  byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte))
    ? String.fromCharCode(byte)
    : `\\${byte.toString(8).padStart(3, "0")}`;

const entries = [...files].map(([path, bytes]) => {
  const type = contentTypes[extname(path)] ?? "text/plain; charset=utf-8";
  return `{"/${path}", "${type}", {"${Array.from(bytes, escaped).join("")}", ${bytes.length}}}`;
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
