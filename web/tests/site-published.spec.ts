// A static site with games of its own.
import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { box, button, callApi, cards, chooseFile, group, headline, SCHOLAR, test as base } from "./fixtures";
import { CLASSICS, manyGames } from "./manyGames";
import { expectSameAnswers } from "./sameAnswers";
import { buildSite, PROGRAM } from "./staticHost";

const MASTERS = "../../shared/data/masters/masters.pgn.zst";

function publish(scratch: string, env: Record<string, string>, pgn: string | Buffer) {
  const library = mkdtempSync(join(scratch, "published-"));
  execFileSync(PROGRAM, ["--library", library, "import", "-", "--as", "archive"], { input: pgn });
  writeFileSync(join(library, "motifs.txt"), "[Ours]\n\noutpost: A knight on d5\n  Nd5\n");
  const site = buildSite(scratch, env, library);
  const segments = readdirSync(join(site, "games")).filter((name) => name.endsWith(".seg"));
  const files = segments.map((name) => join(site, "games", name));
  return { library, site, files, bytes: files.reduce((sum, file) => sum + statSync(file).size, 0) };
}

const test = base.extend<object, { archive: ReturnType<typeof publish> }>({
  // Large enough not to be fetched whole.
  archive: [
    ({ scratch, stands }, provide) => provide(publish(scratch, stands.env, manyGames(1300))),
    { scope: "worker" },
  ],
  host: ({ host, archive }, provide) => {
    host.state.directory = archive.site;
    return provide(host);
  },
});

test("a search fetches only a part of the games, and only once", async ({ page, host, archive }) => {
  host.state.hasServiceWorker = true;
  await page.goto("/?pattern=Nd7+kb8+rc8");
  await expect(headline(page)).toHaveText("1,300 games match");
  expect(host.state.gameBytes).toBeLessThan(archive.bytes / 10);
  await button(page, "Show the score and the next moves").click();
  await expect(page.getByText("White won 1,300")).toBeVisible();

  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  host.state.isDown = true;
  await page.reload();
  await expect(page.getByText("White won 1,300")).toBeVisible();
  await cards(page, "Matches").first().click();
  await expect(page.getByRole("alert")).toContainText("a part of the site");
  host.state.isDown = false;
  await expect(page.getByRole("dialog").locator("[aria-current]")).toHaveText("24.Nd7#");
});

test("near misses are fetched only when they are asked for", async ({ page, host, archive }) => {
  await page.goto("/?pattern=Nd7+kb8+rd8");
  await expect(headline(page)).toHaveText("No game matches exactly");
  expect(host.state.gameBytes).toBeLessThan(archive.bytes / 10);
  await button(page, "Look for near misses").click();
  await expect(cards(page, "Near misses").first()).toContainText("The black rook was on c8, not d8");
});

test("the examples for the site's collection fetch none of its games", async ({ page, host }) => {
  await page.goto("/library");
  await expect(cards(page, "Collections")).toHaveCount(1);
  const fetched = host.state.gameBytes;
  expect(await callApi(page, "GET", "examples?in=archive")).toMatch(/"examples":\["/);
  expect(host.state.gameBytes).toBe(fetched);
});

test("offline, a visitor's own games are searched alone @chromium", async ({ page, context }) => {
  await page.goto("/library");
  await chooseFile(page, "mine.pgn", SCHOLAR);
  await expect(cards(page, "Collections")).toHaveCount(2);
  await context.setOffline(true);
  await page.getByRole("link", { name: "Find", exact: true }).click();
  await expect(headline(page)).toHaveText("1 game");
  await expect(page.getByText("You are offline")).toBeVisible();
  await context.setOffline(false);
  await expect(headline(page)).toHaveText("20,801 games");
});

test("a sentence that would fetch much of the masters asks first @chromium", async ({
  page,
  host,
  scratch,
  stands,
}) => {
  test.skip(!existsSync(MASTERS), "there is no ../shared/data");
  host.state.directory = publish(scratch, stands.env, readFileSync(MASTERS)).site;
  await page.goto("/?pattern=Nd5+pd6+Pe4");
  await expect(headline(page)).toHaveText("25,520 games match");
  expect(host.state.gameBytes).toBeLessThan(10_000_000);
  await box(page).fill("Kasparov played Rxd4 against Topalov in 1999");
  await expect(page.getByText(/^This search has to fetch up to 1\d\d/)).toBeVisible();
  expect(host.state.gameBytes).toBeLessThan(35_000_000);
  await button(page, "Fetch them and search").click();
  await expect(cards(page, "Matches").first()).toContainText("Topalov");
});

test("published games give the same JSON as the server", async ({ page, server, archive }) => {
  cpSync(archive.library, server.library, { recursive: true });
  await server.start();
  await page.goto("/library");
  await expectSameAnswers(page, server.url);
  expect(await callApi(page, "GET", "motifs")).toContain("outpost");
});

test("a visitor's own games are searched with the site's, and each game counts once", async ({ page }) => {
  await page.goto("/library");
  await expect(cards(page, "Collections")).toHaveText([/^archive20,800 games.*from this site$/]);
  await chooseFile(page, "archive.pgn", `${manyGames(1)}\n${SCHOLAR}`);
  await expect(cards(page, "Collections")).toHaveCount(2);
  await page.getByRole("link", { name: "Find", exact: true }).click();
  await expect(headline(page)).toHaveText("20,801 games");
  await expect(group(page, "Examples")).toBeVisible();
});

test("a host without ranges is named, and its games can be fetched whole", async ({ page, host }) => {
  host.state.hasRanges = false;
  await page.goto("/?pattern=Nd7+kb8+rc8");
  await expect(page.getByText("its host cannot send parts of a file")).toBeVisible();
  await page.getByRole("button", { name: /^Fetch them all/ }).click();
  await expect(page.getByText("White won 1,300")).toBeVisible();
  host.state.gameRequests = 0;
  await page.reload();
  await expect(page.getByText("White won 1,300")).toBeVisible();
  expect(host.state.gameRequests).toBe(0);
});

test("damaged bytes are reported, and are not kept", async ({ page, host, archive }) => {
  const sound = readFileSync(archive.files[0]);
  writeFileSync(archive.files[0], Buffer.from(sound).fill(0x55, 8192, sound.length / 2));
  try {
    await page.goto("/?pattern=Nd7+kb8+rc8");
    await expect(page.getByRole("alert")).toContainText("is damaged");
  } finally {
    writeFileSync(archive.files[0], sound);
  }
  await button(page, "Try again").click();
  await expect(headline(page)).toHaveText("1,300 games match");
  expect(host.state.gameBytes).toBeLessThan(archive.bytes / 4);
});

test("a club's few games come in one request, from any host", async ({ page, host, scratch, stands }) => {
  Object.assign(host.state, { directory: publish(scratch, stands.env, CLASSICS).site, hasRanges: false });
  await page.goto("/?words=Morphy+won");
  await expect(cards(page, "Matches").first()).toContainText("Morphy");
  expect(host.state.gameRequests).toBe(1);
});
