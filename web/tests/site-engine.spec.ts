// The engine in WebAssembly, beside the native one.
import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { listen } from "./fakeSites";
import { box, callApi, cards, importInto, test } from "./fixtures";
import { CLASSICS, manyGames } from "./manyGames";
import { expectSameAnswers } from "./sameAnswers";
import { packedSize } from "./staticHost";

const ACCOUNT_MONTH = "../../shared/data/chesscom/hikaru/2021-11.json.zst";
const SOLUTION = "../../shared/data/mosaic/solution.tsv";

test("the site gives the same JSON as the server", async ({ page, host, server }) => {
  const files = ["../examples/classics.pgn", "../docs/stories.pgn", "../tests/misread/games.pgn"];
  if (existsSync(ACCOUNT_MONTH)) files.push(ACCOUNT_MONTH);
  else console.log("skipping the real games: there is no ../shared/data");
  await server.start();
  await page.goto("/library");
  for (const file of files) {
    const name = file.replace(/.*\//, "");
    const { id } = await (
      await fetch(`${server.url}/api/v1/imports?name=${name}`, { method: "POST", body: readFileSync(file) })
    ).json();
    const { outcome } = await importInto(page, host, name, readFileSync(file));
    await expect
      .poll(async () => (await (await fetch(`${server.url}/api/v1/jobs/${id}`)).json()).outcome)
      .toEqual(outcome);
  }
  await expectSameAnswers(page, server.url);
});

test("the real mosaic and its QR code come out as on the server", async ({ page, host, server }) => {
  test.skip(!existsSync(SOLUTION), "there is no ../shared/data");
  const [header, ...rows] = readFileSync(SOLUTION, "utf8")
    .trim()
    .split("\n")
    .map((row) => row.split("\t"));
  const body = Buffer.from(
    rows
      .map((row) => row[header.indexOf("lefen")])
      .sort()
      .join("\n"),
  );
  host.state.extras.set("tiles", body);
  await server.start();
  await page.goto("/mosaic");
  const mosaic = await callApi(page, "POST", "mosaics", "/tiles");
  expect(JSON.parse(mosaic).qr).toContain("aion-archives");
  expect(
    mosaic === (await (await fetch(`${server.url}/api/v1/mosaics`, { method: "POST", body })).text()),
  ).toBe(true);
});

test("packed files and old encodings are read", async ({ page, host, scratch }) => {
  const file = join(scratch, "games.pgn");
  writeFileSync(file, CLASSICS);
  const python = (code: string) =>
    execFileSync("python3", [
      "-c",
      `import bz2, io, lzma, sys, zipfile\ntext = open(sys.argv[1], 'rb').read()\n${code}\nsys.stdout.buffer.write(out)`,
      file,
    ]);
  const zip = (method: string) =>
    python(
      `b = io.BytesIO()\nwith zipfile.ZipFile(b, 'w', zipfile.${method}) as z: z.writestr('Schrüfer/games.pgn', text)\nout = b.getvalue()`,
    );
  const packed = {
    zip: zip("ZIP_DEFLATED"),
    "lzma.zip": zip("ZIP_LZMA"),
    gz: gzipSync(CLASSICS),
    zst: execFileSync("zstd", ["--stdout", file]),
    bz2: python("out = bz2.compress(text)"),
    xz: python("out = lzma.compress(text)"),
    utf16: Buffer.from(`\ufeff${CLASSICS}`, "utf16le"),
  };
  await page.goto("/library");
  for (const [kind, bytes] of Object.entries(packed))
    expect((await importInto(page, host, `${kind}-games`, bytes)).outcome, kind).toMatchObject({
      added: 16,
      errors: [],
      warnings: [],
    });

  const names = {
    "windows-1251": "Ботвинник, Михаил Моисеевич",
    "koi8-r": "Ботвинник, Михаил Моисеевич",
    "windows-1250": "Przepiórka, Łukasz Żółć",
    gb18030: "丁立人 国际象棋 世界冠军",
    cp932: "羽生善治 チェスの大会です",
  };
  for (const [encoding, name] of Object.entries(names)) {
    const bytes = python(`out = '[White "${name}"]\\n\\n1. e4 *'.encode('${encoding}')`);
    // One Polish name is too little to guess from.
    const told = encoding === "windows-1250" ? `&encoding=${encoding}` : "";
    expect((await importInto(page, host, encoding + told, bytes)).outcome).toMatchObject({
      encoding,
      sample: name,
    });
  }
  const { outcome } = await importInto(page, host, "cut.zip", packed.zip.subarray(0, 1500));
  expect(JSON.stringify(outcome)).toContain("cut.zip/Schrüfer/games.pgn: the archive ends early");
});

test("a new search stops one that would take minutes", async ({ page, host }) => {
  // Each zone holds almost anywhere, and the last two never hold together, so no work is spared.
  const pieces = [..."KQRBNPkqrbnp"];
  const zones = pieces
    .flatMap((a) => pieces.flatMap((b) => (a === b ? [] : `[^${a}${b}]@d4:e5`)))
    .slice(0, 120);
  await page.goto("/library");
  await importInto(page, host, "many.pgn", Buffer.from(manyGames(400)));
  const slow = { pattern: `${zones.join(" ")} !0@d4:e5 0@d4:d5`, shift: "1", flip: "1", mirror: "1" };
  await page.goto(`/?${new URLSearchParams(slow)}`);
  await expect(box(page)).not.toHaveValue("");
  // The other worker answers meanwhile.
  expect(await callApi(page, "POST", "convert", { board: "1.e4", to: "fen" })).toContain("4P3");
  await expect(page.getByText("Searching…")).toBeVisible();
  await box(page).fill("Nd7 kb8 rc8 pb7");
  await expect(cards(page, "Matches").first()).toContainText("Morphy");
});

test("a PNG has the size that the server gives it", async ({ page, server }) => {
  await server.start();
  await page.goto("/convert");
  const path = "/api/v1/board.png?board=Nf7";
  const header = await page.evaluate(async (path) => {
    const response = await (window as unknown as { dejaboard: { fetch: typeof fetch } }).dejaboard.fetch(
      path,
    );
    return [...new Uint8Array(await response.arrayBuffer(), 0, 24)];
  }, path);
  expect(header).toEqual([...new Uint8Array(await (await fetch(server.url + path)).arrayBuffer(), 0, 24)]);
});

test("neither the page nor a worker can reach another origin @chromium", async ({ context, host }) => {
  const requests: unknown[] = [];
  const stranger = await listen((request, response) => (requests.push(request.url), response.end()));
  const page = await context.newPage();
  await page.goto(host.url);
  await expect(page.getByLabel("Username")).toBeVisible();
  const reach = (url: string) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "reached",
      () => "refused",
    );
  expect(await page.evaluate(reach, stranger.url)).toBe("refused");
  expect(await page.workers()[0].evaluate(reach, stranger.url)).toBe("refused");
  expect(requests).toEqual([]);
  stranger.close();
});

test("a browser that lacks something is told what", async ({ page }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto("/");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly with SIMD");
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("lacks or has turned off");
});

test("the code is at most 2.5 MB packed @chromium", ({ plainSite }) => {
  expect(packedSize(plainSite())).toBeLessThanOrEqual(2_500_000);
});
