import { expect } from "@playwright/test";
import {
  askForDownload,
  box,
  button,
  cards,
  chooseFile,
  downloaded,
  group,
  headline,
  place,
  SCHOLAR,
  square,
  test,
} from "./fixtures";

test.use({ games: "../examples/classics.pgn" });

test("an arrow with its marks finds the move, and the address keeps it", async ({ page }) => {
  await page.goto("/");
  await place(page, { b8: "Black king", b6: "White knight" });
  await button(page, "What happened?").click();
  await button(page, "Draw the move").click();
  await square(page, "b6").click();
  await square(page, "d7").click();
  await button(page, "Mate").click();
  await page.reload();
  await expect(box(page)).toHaveValue("Nd7 kb8");
  await expect(group(page, "Your clues")).toContainText("Nb6d7#");
  await expect(cards(page, "Matches")).toHaveText([/Morphy.*After 24\.Nd7#/]);
});

test("a condition's error points at its place", async ({ page }) => {
  await page.goto("/");
  await button(page, "What happened?").click();
  await page.getByText("A condition, for analysts").click();
  await page.getByLabel("Condition", { exact: true }).fill("N atacks k");
  await expect(page.getByRole("alert").locator("mark")).toHaveText("atacks");
});

test("an empty result names the filter that excludes every game, and a button drops it", async ({ page }) => {
  await page.goto("/?pattern=Nd7+kb8+rc8&since=1990");
  await group(page, "Clues to drop")
    .getByRole("button", { name: /Since 1990/ })
    .click();
  await expect(cards(page, "Matches")).toHaveText([/Morphy/]);
});

test("hits are sorted, and downloaded in that order", async ({ page }) => {
  await page.goto("/?pattern=Pe4");
  await page.getByLabel("Order").selectOption("oldest");
  await expect(cards(page, "Matches").first()).toContainText("1620");
  const total = Number.parseInt(await headline(page).innerText());
  const saved = (format: string) => downloaded(page, () => askForDownload(page, format));
  expect((await saved("PGN")).match(/^\[Event /gm)).toHaveLength(total);
  const rows = (await saved("Table")).trim().split("\n");
  expect(rows).toHaveLength(total + 1);
  expect(rows[1]).toContain("1620");
  expect(await saved("Diagrams")).toContain("PNG");
});

test("the list goes on past a thousand hits, and a new search starts at the top", async ({ page }) => {
  await page.goto("/library");
  const games = Array.from(
    { length: 1100 },
    (_, at) => `[White "P${at}"]\n[Black "Q${at}"]\n[Round "${at}"]\n\n${SCHOLAR}\n`,
  );
  await chooseFile(page, "many.pgn", games.join("\n"));
  await expect(page.getByText("Added 1,100 games")).toBeVisible();
  await page.goto("/?pattern=Qf7+Bc4&in=many");
  for (const shown of [12, 24, 48, 96, 192, 384, 768]) {
    await expect(page.getByText(`${shown} of 1,100`)).toBeVisible();
    await page.getByText("Show more").click();
  }
  await expect(page.locator(".card")).toHaveCount(1100);
  await square(page, "c4").click({ button: "right" });
  await expect(page.locator(".card")).toHaveCount(12);
  await expect(page.locator(".card").first()).toBeInViewport();
});

test("a replay keeps its move over a reload, and leaves no dead step for Back", async ({ page }) => {
  await page.goto("/?pattern=Pe4");
  await box(page).fill("Nd7 kb8 rc8");
  await expect(headline(page)).toHaveText("1 game matches");
  await cards(page, "Matches").click();
  await button(page, "Previous move").click();
  await expect(page).toHaveURL(/at=46/);
  await page.reload();
  await expect(page.getByRole("dialog").locator("[aria-current]")).toHaveText("Rxc8");
  await button(page, "Close").click();
  await expect(page).not.toHaveURL(/game=/);
  await page.goBack();
  await expect(box(page)).toHaveValue("Pe4");
});

test("searching from a position keeps the filters, and names the clues that it replaces", async ({
  page,
}) => {
  await page.goto("/?move=Nd7%23&player=morphy");
  await cards(page, "Matches").click();
  await button(page, "Search from this position").click();
  await expect(group(page, "Your clues")).toHaveText(/^Player: morphy/);
  await expect(page.getByText("This position takes the place of “Move: Nd7#”")).toBeVisible();
});

test("the page recovers by itself after the server was away @server", async ({ page, server }) => {
  await page.goto("/");
  await expect(headline(page)).toHaveText("16 games");
  await server.stop();
  await box(page).fill("Nd7 kb8 rc8");
  await expect(page.getByRole("alert")).toContainText("Dejaboard does not answer");
  await server.start();
  await expect(headline(page)).toHaveText("1 game matches");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("near misses that ran out of time are reported, and can be tried again @server @chromium", async ({
  page,
}) => {
  await page.route("**/search", async (route) => {
    const results = await (await route.fetch()).json();
    await route.fulfill({ json: { ...results, nearest: undefined, nearest_timed_out: true } });
  });
  await page.goto("/?pattern=Nd7+kb8+rd8");
  await expect(page.getByRole("alert")).toContainText("The near misses are missing");
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(cards(page, "Near misses").first()).toBeVisible();
});

test("tapping a placed piece and then a square moves it", async ({ page }) => {
  await page.goto("/");
  await place(page, { d7: "White knight", b8: "Black king" });
  await square(page, "d7").click();
  await square(page, "f7").click();
  await expect(box(page)).toHaveValue("Nf7 kb8");
});
