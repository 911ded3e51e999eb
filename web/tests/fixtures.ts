// A test runs against the server and against the static site, unless it is tagged @server or playwright.config.ts
// leaves out its file. One that is tagged @chromium needs something that Playwright cannot do in a stock Firefox.
import { test as base, expect, type Page } from "@playwright/test";
import { createTar } from "nanotar";
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fakeChessCom, fakeLichess, listen, type Stand } from "./fakeSites";
import { buildSite, PROGRAM, serveSite } from "./staticHost";

export { SCHOLAR } from "./fakeSites";

export interface Target {
  target: "server" | "site";
}

interface Server {
  url: string;
  library: string;
  stop: () => Promise<void>;
  start: () => Promise<void>;
}

interface Fixtures extends Target {
  token: string;
  /** Extra arguments for `serve`. */
  flags: string;
  /** A file or folder that the library starts with. */
  games: string;
  chessCom: ReturnType<typeof fakeChessCom>;
  lichess: ReturnType<typeof fakeLichess>;
  /** It is running from the start only if it is the target. */
  server: Server;
  host: Awaited<ReturnType<typeof serveSite>>;
}

interface SharedFixtures {
  stands: { chessCom: Stand; lichess: Stand; env: Record<string, string> };
  scratch: string;
  /** Returns the directory of a site without games of its own. */
  plainSite: () => string;
}

/** Sends a request to the API as the app does, and returns the answer's text. A file is named by its address. */
export function callApi(page: Page, method: string, path: string, body?: object | string) {
  return page.evaluate(
    async ({ method, path, body }) => {
      const send = (window as { dejaboard?: { fetch: typeof fetch } }).dejaboard?.fetch ?? fetch;
      const sent = typeof body === "string" ? await (await fetch(body)).blob() : body && JSON.stringify(body);
      return (await send(`/api/v1/${path}`, { method, body: sent })).text();
    },
    { method, path, body },
  );
}

/** Imports a file into the static site's library, and returns the ended job. More parameters may follow `name`. */
export async function importInto(page: Page, host: Fixtures["host"], name: string, bytes: Uint8Array) {
  host.state.extras.set("upload", bytes);
  const { id } = JSON.parse(await callApi(page, "POST", `imports?name=${name}`, "/upload"));
  let job;
  await expect
    .poll(async () => (job = JSON.parse(await callApi(page, "GET", `jobs/${id}`))).outcome, {
      intervals: [50],
    })
    .toBeTruthy();
  return job as unknown as { state: string; outcome: Record<string, unknown> };
}

function asOneFile(path: string) {
  if (!statSync(path).isDirectory()) return readFileSync(path);
  return createTar(readdirSync(path).map((name) => ({ name, data: readFileSync(join(path, name)) })));
}

/** Makes `goto` take the app's own addresses, such as `/library`, and wait until the app has started. */
function followAppAddresses(page: Page, baseURL = "") {
  const goto = page.goto.bind(page);
  page.goto = async (address) => {
    const response = await goto(new URL(address.replace(/^\//, "./"), baseURL).href);
    await page.locator("header.top, body > [role=alert]").waitFor();
    return response;
  };
  return page;
}

/** Opens another tab of the same browser. */
export async function newTab(page: Page, baseURL: string | undefined, address: string) {
  const tab = followAppAddresses(await page.context().newPage(), baseURL);
  await tab.goto(address);
  return tab;
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its pattern */
export const test = base.extend<Fixtures, SharedFixtures>({
  stands: [
    async ({}, provide) => {
      const [chessCom, lichess] = await Promise.all([listen(), listen()]);
      const env = {
        DEJABOARD_CHESSCOM_URL: chessCom.url,
        DEJABOARD_LICHESS_URL: lichess.url,
        DEJABOARD_RETRY_MS: "1",
      };
      await provide({ chessCom, lichess, env });
      chessCom.close();
      lichess.close();
    },
    { scope: "worker" },
  ],
  scratch: [
    async ({}, provide) => {
      const directory = mkdtempSync(join(tmpdir(), "dejaboard-"));
      await provide(directory);
      rmSync(directory, { recursive: true });
    },
    { scope: "worker" },
  ],
  plainSite: [
    ({ scratch, stands }, provide) => {
      let directory: string | undefined;
      return provide(() => (directory ??= buildSite(scratch, stands.env)));
    },
    { scope: "worker" },
  ],

  target: ["server", { option: true }],
  token: ["", { option: true }],
  flags: ["", { option: true }],
  games: ["", { option: true }],
  chessCom: async ({ stands }, provide) => {
    await provide(fakeChessCom(stands.chessCom));
    stands.chessCom.server.closeAllConnections();
  },
  lichess: async ({ stands }, provide) => {
    await provide(fakeLichess(stands.lichess));
    stands.lichess.server.closeAllConnections();
  },
  server: async ({ stands, scratch, target, token, flags, games }, provide) => {
    const library = mkdtempSync(join(scratch, "library-"));
    const env = { ...stands.env, DEJABOARD_LIBRARY: library, DEJABOARD_TOKEN: token };
    let program: ChildProcess | undefined;
    const server = {
      url: "",
      library,
      async start() {
        if (games && !server.url) execFileSync(PROGRAM, ["import", games], { env, stdio: "ignore" });
        const args = [
          "serve",
          "--port",
          server.url.split(":")[2] ?? "0",
          ...flags.split(" ").filter(Boolean),
        ];
        const started = (program = spawn(PROGRAM, args, { env, stdio: ["ignore", "pipe", "ignore"] }));
        const [line] = await once(started.stdout, "data");
        server.url = String(line).replace("listening on ", "").trim();
      },
      async stop() {
        if (program?.kill()) expect(await once(program, "exit")).toEqual([0, null]);
      },
    };
    if (target === "server") await server.start();
    await provide(server);
    await server.stop();
    rmSync(library, { recursive: true });
  },
  host: async ({ target, plainSite }, provide) => {
    const host = await serveSite(target === "site" ? plainSite() : "");
    await provide(host);
    host.close();
  },
  baseURL: ({ target, server, host }, provide) => provide(target === "site" ? host.url : server.url),
  // Every test also checks that the page throws nothing, obeys its security policy and contacts no other site.
  page: async ({ page, baseURL, target, host, games, chessCom, lichess }, provide) => {
    const allowed = [baseURL ?? "", ...(target === "site" ? [chessCom.url, lichess.url] : [])].map(
      (url) => new URL(url).origin,
    );
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => problems.push(dialog.message()));
    page.on("console", (message) => /Content.Security/.test(message.text()) && problems.push(message.text()));
    page.on(
      "request",
      (request) => allowed.includes(new URL(request.url()).origin) || problems.push(request.url()),
    );
    followAppAddresses(page, baseURL);
    if (target === "site" && games) {
      await page.goto("/library/");
      expect((await importInto(page, host, basename(games), asOneFile(games))).state).toBe("done");
    }
    await provide(page);
    expect(problems).toEqual([]);
  },
});

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const box = (page: Page) => page.getByLabel("What you remember");
export const square = (page: Page, name: string) => page.locator(`[data-square=${name}]`);
export const cards = (page: Page, list: string) =>
  page.getByRole("list", { name: list, exact: true }).locator("> li");

export const group = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
export const chips = (page: Page) => group(page, "Your clues").locator(".clue");
export const headline = (page: Page) => page.locator("#results h2").first();

/** Picks each piece from the palette, and clicks its square. */
export async function place(page: Page, pieces: Record<string, string>) {
  for (const [to, piece] of Object.entries(pieces)) {
    await button(page, piece).click();
    await square(page, to).click();
  }
}

export async function openWithExamples(page: Page) {
  await page.goto("/");
  await button(page, "Try the example games").click();
  await expect(page.getByRole("heading", { name: "16 games" })).toBeVisible();
}

export async function chooseFile(page: Page, name: string, content: string | Buffer) {
  await page
    .locator("input[type=file]:visible")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** Drops or pastes a text, or files with these names and contents, outside any field. */
export function deliver(page: Page, how: "drop" | "paste", content: string | Record<string, string>) {
  return page.locator("footer").evaluate(
    (footer, { how, content }) => {
      const transfer = new DataTransfer();
      if (typeof content === "string") transfer.setData("text/plain", content);
      else for (const [name, text] of Object.entries(content)) transfer.items.add(new File([text], name));
      // Firefox's own ClipboardEvent would leave out the data.
      const event = new Event(how, { bubbles: true, cancelable: true });
      footer.dispatchEvent(Object.assign(event, { dataTransfer: transfer, clipboardData: transfer }));
    },
    { how, content },
  );
}

/** `how` is a button's name, or a function that starts the download. */
export async function downloaded(page: Page, how: string | (() => Promise<unknown>)) {
  const start = () => (typeof how === "string" ? button(page, how).click() : how());
  if (page.context().browser()?.browserType().name() !== "chromium") {
    // Playwright sees no download of a stock Firefox, so this takes the file that the page offers.
    const offer = await page.evaluateHandle(() => {
      const create = URL.createObjectURL;
      const blobs = new Map<string, Blob>();
      URL.createObjectURL = (blob: Blob) => [...blobs.set(create(blob), blob).keys()].at(-1) ?? "";
      const file = new Promise<Blob | undefined>((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(blobs.get(this.href));
        };
      });
      return { file };
    });
    await start();
    return offer.evaluate(async ({ file }) => (await (await file)?.text()) ?? "");
  }
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return text(await download.createReadStream());
}

/** Downloads all the hits. `kind` is the name of a button in the Download dialog. */
export async function askForDownload(page: Page, kind: string) {
  await button(page, "Download").click();
  await button(page, kind).click();
}
