// @ts-check
// Writes the static site into a directory, which may already have the `games/` of `dejaboard publish`.
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { URL } from "node:url";
import { bundle, bundleGifEncoder, commonFiles, read, WEB } from "./app-files.js";

const [output = ""] = process.argv.slice(2);
const ENGINE = "../build/wasm";
const LIBRARY_LICENCES = "../build/wasm-sources/licences";
const CATALOGUE = "games/catalogue.json";

// The same variables as for the command. Tests set them, to put stand-ins in place of the sites.
const sites = {
  chessCom: (process.env.DEJABOARD_CHESSCOM_URL || "https://api.chess.com").replace(/\/+$/, ""),
  lichess: (process.env.DEJABOARD_LICHESS_URL || "https://lichess.org").replace(/\/+$/, ""),
  retryMs: Number(process.env.DEJABOARD_RETRY_MS || 500),
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  `connect-src 'self' blob: ${new URL(sites.chessCom).origin} ${new URL(sites.lichess).origin}`,
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const engine = read(`${ENGINE}/engine.wasm`);
// Emscripten can make invalid code of a coroutine with `try`, and says nothing. This throws if it has.
await WebAssembly.compile(new Uint8Array(engine));

/** @type {Map<string, Uint8Array>} */
const files = new Map([["engine.wasm", engine]]);
if (existsSync(join(output, CATALOGUE))) files.set(CATALOGUE, readFileSync(join(output, CATALOGUE)));

/** @param {string} name */
const revisionOf = (name) =>
  createHash("sha256")
    .update(files.get(name) ?? "")
    .digest("hex")
    .slice(0, 16);
/** With its revision, so that a cache never pairs a new file with an old one. @param {string} name */
const addressOf = (name) => `${name}?v=${revisionOf(name)}`;

async function addScripts() {
  const alias = { "dejaboard-engine": join(WEB, ENGINE, "engine.js") };
  const worker = await bundle("worker", "src/site/worker/main.ts", {}, { alias });
  const app = await bundle("app", "src/site/main.ts", {
    IS_STATIC_SITE: true,
    SITE_SETTINGS: {
      sites,
      engine: addressOf("engine.wasm"),
      catalogue: files.has(CATALOGUE) ? addressOf(CATALOGUE) : undefined,
      worker: String(worker.files.get("worker.js")),
    },
  });
  const check = await bundle("check", "src/site/check.ts", {}, { target: "es2015" });
  const gif = await bundleGifEncoder();
  const packages = [...worker.packages, ...app.packages, ...gif.packages, "node_modules/workbox-core"];
  const libraries = readdirSync(join(WEB, LIBRARY_LICENCES)).map(
    (name) => `${name}\n\n${read(`${LIBRARY_LICENCES}/${name}`)}`,
  );
  for (const [name, bytes] of [
    ...app.files,
    ...check.files,
    ...gif.files,
    ...commonFiles(packages, libraries),
  ])
    files.set(name, bytes);
}

async function addManifest() {
  await initWasm(read("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const icons = [192, 512].map((size) => {
    const src = `icon-${size}.png`;
    files.set(
      src,
      new Resvg(read("src/icon.svg"), { fitTo: { mode: "width", value: size } }).render().asPng(),
    );
    return { src, sizes: `${size}x${size}`, type: "image/png" };
  });
  const manifest = {
    name: "Dejaboard",
    start_url: ".",
    display: "standalone",
    background_color: "#f7f4ee",
    icons,
  };
  files.set("manifest.json", Buffer.from(JSON.stringify(manifest)));
}

/** Each page is a folder, since only those have the same address on every host. */
function addPages() {
  const template = read("src/site/index.html").toString();
  for (const folder of ["", "library/", "convert/", "mosaic/"]) {
    const page = template.replace(/\{\{(.+?)\}\}/g, (_, name) =>
      name === "policy" ? POLICY : (folder && "../") + addressOf(name),
    );
    files.set(`${folder}index.html`, Buffer.from(page));
  }
}

async function addServiceWorker() {
  const FILES = [...files.keys()].map((url) => ({ url, revision: revisionOf(url) }));
  const worker = await bundle("service-worker", "src/site/serviceWorker.ts", { FILES });
  for (const [name, bytes] of worker.files) files.set(name, bytes);
}

await addScripts();
await addManifest();
addPages();
await addServiceWorker();
for (const [name, bytes] of files) {
  mkdirSync(dirname(join(output, name)), { recursive: true });
  writeFileSync(join(output, name), bytes);
}
