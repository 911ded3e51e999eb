// The static site keeps its library in the browser.
import { expect, type Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import {
  button,
  callApi,
  cards,
  chooseFile,
  downloaded,
  headline,
  importInto,
  newTab,
  openWithExamples,
  SCHOLAR,
  test,
} from "./fixtures";
import { wholeChromium } from "./browsers";
import { CLASSICS, manyGames } from "./manyGames";
import { buildSite } from "./staticHost";

const DATABASE = "dejaboard /club/chess/";

/** Starts to import a file of gigabytes, which takes no room because it repeats one blob. */
async function importEndlessFile(page: Page) {
  await expect(page.getByLabel("Username")).toBeVisible();
  await page.evaluate((text) => {
    const file = new File(Array(5000).fill(new Blob([text.repeat(100)])), "endless.pgn");
    const input = document.querySelector("input[type=file]") as HTMLInputElement;
    const transfer = new DataTransfer();
    transfer.items.add(file);
    input.files = transfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }, `${CLASSICS}\n`);
  await expect(page.getByText(/^Reading: [1-9][\d,]* games so far/)).toBeVisible();
}

/** Writes to the database as docs/library.md describes it. The files are named by their addresses. */
function storeLibrary(page: Page, catalogue: string, files: string[]) {
  return page.evaluate(
    async ({ name, catalogue, files }) => {
      const read = async (file: string) => new File([await (await fetch(`/${file}`)).blob()], file);
      const blobs = await Promise.all(files.map(read));
      const opening = indexedDB.open(name);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction(["library", "collections", "blobs"], "readwrite");
      for (const { id } of JSON.parse(catalogue).collections)
        transaction.objectStore("collections").put(true, id);
      transaction.objectStore("library").put(catalogue, "catalogue");
      transaction.objectStore("library").put(String(Math.random()), "revision");
      for (const blob of blobs) transaction.objectStore("blobs").put(blob, blob.name);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    },
    { name: DATABASE, catalogue, files },
  );
}

const isKeptOffline = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

test("a browser that may delete the games says so, and a backup brings them back", async ({ page }) => {
  await openWithExamples(page);
  await expect(page.getByText("This browser has not agreed to keep your games")).toBeVisible();
  const backup = await downloaded(page, "Save a backup");
  await button(page, "Dismiss this note").click();
  await page.reload();
  await expect(headline(page)).toHaveText("16 games");
  await expect(button(page, "Save a backup")).toHaveCount(0);

  await page.goto("/library");
  await expect(page.getByText("The browser has not agreed to keep them.")).toBeVisible();
  await button(page, "Remove Classic games").click();
  await button(page, "Remove 16 games").click();
  await expect(page.getByText("No games yet")).toBeVisible();
  await chooseFile(page, "backup.pgn", backup);
  await expect(cards(page, "Collections")).toHaveText([/backup16 games/]);
});

test("a browser that agrees to keep the games gets no warning", async ({ page }) => {
  await page.addInitScript(
    () => isSecureContext && (navigator.storage.persist = () => Promise.resolve(true)),
  );
  await page.goto("/library");
  await chooseFile(page, "club.pgn", SCHOLAR);
  await expect(page.getByText("The browser has agreed to keep them")).toBeVisible();
});

test("searches go on during an import, and Cancel adds nothing of it", async ({ page }) => {
  await openWithExamples(page);
  await page.getByRole("link", { name: "Library" }).click();
  await importEndlessFile(page);
  expect(JSON.parse(await callApi(page, "POST", "search", { pattern: "Nd7 kb8 rc8" })).total).toBe(1);
  expect(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })))).toBe(
    false,
  );
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled: nothing added")).toBeVisible();
  await chooseFile(page, "club.pgn", SCHOLAR);
  await expect(cards(page, "Collections")).toHaveText([/Classic games16 games/, /club1 game/]);
});

test("a tab that is closed in mid-import leaves the library as it was, and says so", async ({
  page,
  baseURL,
}) => {
  await openWithExamples(page);
  const other = await newTab(page, baseURL, "/library");
  await importEndlessFile(other);
  await other.close();
  await expect(page.getByText("The page was closed before it had read endless.pgn")).toBeVisible();
  await page.goto("/library");
  await chooseFile(page, "club.pgn", SCHOLAR);
  await expect(cards(page, "Collections")).toHaveText([/Classic games16 games/, /club1 game/]);
});

test("two tabs share the library and its jobs", async ({ page, baseURL }) => {
  await page.goto("/library");
  const other = await newTab(page, baseURL, "/library");
  await importEndlessFile(other);
  // Either tab may get its turn first, so the files are alike in size and in what they share.
  await chooseFile(page, "club.pgn", manyGames(4));
  await chooseFile(other, "club.pgn", manyGames(4, 1));
  await cards(page, "Downloads and imports")
    .filter({ hasText: "endless" })
    .getByRole("button", { name: "Cancel" })
    .click();
  await expect(other.getByText("Cancelled: nothing added")).toBeVisible();
  for (const tab of [page, other]) await expect(cards(tab, "Collections")).toHaveText([/club80 games/]);
  await expect(other.getByText("Added 16 games, 48 already there")).toBeVisible();
});

test("a full quota loses nothing, and a collection can still be removed @chromium", async ({
  page,
  host,
}) => {
  await page.goto("/library");
  const devTools = await page.context().newCDPSession(page);
  const limit = (quotaSize?: number) =>
    devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.url).origin, quotaSize });
  await limit((await page.evaluate(async () => (await navigator.storage.estimate()).usage ?? 0)) + 1_000_000);
  await chooseFile(page, "club.pgn", CLASSICS);
  await chooseFile(page, "old.pgn", SCHOLAR);
  await chooseFile(page, "many.pgn", manyGames(300));
  await expect(page.getByRole("alert")).toContainText("no room left");
  await expect(cards(page, "Downloads and imports").first()).toContainText("Nothing added");

  await limit(1);
  await page.reload();
  await button(page, "Remove old").click();
  await button(page, "Remove 1 game").click();
  await expect(cards(page, "Collections")).toHaveText([/club16 games/]);
  await limit(undefined);
  await chooseFile(page, "many.pgn", manyGames(300));
  await expect(cards(page, "Collections")).toHaveText([/club16 games/, /many4,800 games/]);
});

test("the site works offline, and a new version keeps the games", async ({ page, host, scratch, stands }) => {
  host.state.hasServiceWorker = true;
  await openWithExamples(page);
  await isKeptOffline(page);
  host.state.isDown = true;
  await page.goto("/?pattern=Nd7+kb8+rc8");
  await expect(cards(page, "Matches")).toHaveText([/Morphy/]);
  await page.goto("/mosaic/");
  await button(page, "try a small example").click();
  await expect(page.getByRole("heading", { name: "Placed 22 of 24 tiles" })).toBeVisible();

  await page.getByRole("link", { name: "Find", exact: true }).click();
  host.state.isDown = false;
  host.state.directory = buildSite(scratch, { ...stands.env, DEJABOARD_RETRY_MS: "2" });
  const script = () => page.locator("body > script").getAttribute("src");
  const oldScript = await script();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText("There is a new version of this site")).toBeVisible();
  // The old page can still start a worker.
  expect((await importInto(page, host, "club.pgn", Buffer.from(SCHOLAR))).state).toBe("done");
  await button(page, "Reload").click();
  await expect.poll(script).not.toBe(oldScript);
  await expect(headline(page)).toHaveText("17 games");
});

test("the site can be installed @chromium", async ({ playwright, host, scratch }) => {
  // Neither the shell nor a private window installs anything.
  const context = await playwright.chromium.launchPersistentContext(`${scratch}/profile`, {
    executablePath: wholeChromium,
  });
  const [page] = context.pages();
  const devTools = await context.newCDPSession(page);
  const errorsAt = async (address: string) => {
    await page.goto(host.url + address);
    return (await devTools.send("Page.getInstallabilityErrors")).installabilityErrors;
  };
  expect(await errorsAt("library/")).toEqual([]);
  expect(await errorsAt("licences.txt")).not.toEqual([]);
  await context.close();
});

test("a released library opens, and one from a later version is left alone", async ({ page, host }) => {
  const folder = "../tests/released/3";
  const files = readdirSync(`${folder}/browser`).filter((name) => name.endsWith(".seg"));
  for (const name of files) host.state.extras.set(name, readFileSync(`${folder}/browser/${name}`));
  const catalogue = readFileSync(`${folder}/browser/catalogue.json`, "utf8");
  await page.goto("/library");
  await expect(page.getByText("No games yet")).toBeVisible();

  await storeLibrary(page, JSON.stringify({ ...JSON.parse(catalogue), format: 99 }), files);
  await expect(page.getByRole("alert")).toContainText("from a newer Dejaboard");
  await storeLibrary(page, catalogue, []);
  const games = (pgn: string) => pgn.split(/(?=^\[Event )/m).sort();
  const exported = await callApi(page, "POST", "search", { pattern: "", browse: true, format: "pgn" });
  expect(games(exported)).toHaveLength(games(readFileSync(`${folder}/export.pgn`, "utf8")).length);
  const again = await importInto(
    page,
    host,
    "classics.pgn",
    readFileSync(`${folder}/dataset-inputs/classics.pgn`),
  );
  expect(again.outcome).toMatchObject({ added: 0, errors: [] });
});
