import { expect, type Page } from "@playwright/test";
import {
  askForDownload,
  box,
  button,
  callApi,
  cards,
  chips,
  downloaded,
  group,
  headline,
  place,
  square,
  test,
} from "./fixtures";

test.use({ games: "../examples/classics.pgn" });

const editor = (page: Page) => page.getByRole("form", { name: /^Change/ });

test("words become chips, and the games that fit come before the nearest", async ({ page }) => {
  await page.goto("/");
  await group(page, "Examples").getByRole("button").first().click();
  await expect(headline(page)).toHaveText(/^\d+ games? fits? every clue/);
  await expect(group(page, "Examples")).toHaveCount(0);

  const words = "Morphy won with a smothered mate, I think in the 1850s, zzyzx";
  await box(page).fill(words);
  await expect(cards(page, "Matches")).toHaveText([/Morphy.*After 24\.Nd7#/]);
  await page.reload();
  await expect(box(page)).toHaveValue(words);
  await expect(chips(page).filter({ hasText: "From 1850 to 1859" })).toHaveText(/^Maybe/);
  await expect(page.getByText("Not understood")).toHaveText(/zzyzx$/);
  await expect(cards(page, "Nearest games").first().locator(".reasons")).not.toBeEmpty();
  const pgn = await downloaded(page, () => askForDownload(page, "PGN"));
  expect(pgn.match(/^\[Event /gm)).toHaveLength(1);

  await button(page, "Drop Smothered mate").click();
  await expect(box(page)).toHaveValue("");
  await expect(cards(page, "Matches").nth(1)).toContainText("Morphy");
  await page.goBack();
  await expect(box(page)).toHaveValue(words);
  await expect(cards(page, "Matches")).toHaveCount(1);
  await button(page, "New search").click();
  await expect(headline(page)).toHaveText("16 games");
});

test("paging goes on through the nearest games, and ends with them", async ({ page }) => {
  await page.goto("/?words=White+won+in+the+1850s");
  await expect(page.locator(".card")).toHaveCount(12);
  await button(page, "Show more").click();
  await expect(page.locator(".card")).toHaveCount(16);
  await expect(cards(page, "Matches")).toHaveCount(Number.parseInt(await headline(page).innerText()));
  await expect(button(page, "Show more")).toHaveCount(0);
});

test("a chip is changed with its control, or in words", async ({ page }) => {
  await page.goto("/?words=Morphy+never+castled,+before+1850");
  await expect(headline(page)).toHaveText("No game fits every clue");
  await page.getByRole("button", { name: /^Until/ }).click();
  await editor(page).getByRole("textbox").fill("soon");
  await page.keyboard.press("Enter");
  await expect(editor(page).getByRole("alert")).toContainText("'soon' is not a date");
  await editor(page).getByRole("textbox").fill("1860");
  await page.keyboard.press("Enter");
  await expect(button(page, "Until 1860")).toBeFocused();

  await page.getByRole("button", { name: /^Never/ }).click();
  await page.getByLabel("Say it another way").fill("a smothered mate zzyzx");
  await page.keyboard.press("Enter");
  await expect(editor(page).getByRole("alert")).toContainText("zzyzx");
  await page.getByLabel("Say it another way").fill("a smothered mate");
  await page.keyboard.press("Enter");
  await expect(cards(page, "Matches")).toHaveText([/After 24\.Nd7#/]);
  await expect(chips(page).filter({ hasText: "Never" })).toHaveCount(0);

  await page.goto("/?words=Morphy+in+1852");
  await button(page, "In 1852").click();
  await page.getByLabel("Say it another way").fill("1859");
  await page.keyboard.press("Enter");
  await expect(chips(page)).toHaveText([/Morphy/, /In 1859/]);
  await button(page, "Undo").click();
  await expect(box(page)).toHaveValue("Morphy in 1852");
});

test("pieces in words appear on the board, and pieces on the board join the words", async ({ page }) => {
  await page.goto("/?words=white+knight+on+d7,+black+king+on+b8");
  await expect(square(page, "d7").locator("[data-piece=N]")).toBeVisible();
  await place(page, { c8: "Black rook" });
  await expect(box(page)).toHaveValue(/Nd7.*rc8/);

  await box(page).press("End");
  await box(page).pressSequentially(" Morphy won");
  await expect(chips(page)).toHaveText([/Morphy/, /won/]);
  await expect(cards(page, "Matches")).toHaveText([/After 24\.Nd7#/]);

  await box(page).fill("Morphy won");
  await expect(square(page, "d7").locator("[data-piece]")).toHaveCount(0);
  await place(page, { d8: "White rook" });
  await expect(box(page)).toHaveValue("Morphy won");
  await expect(cards(page, "Matches").filter({ hasText: "17.Rd8#" })).toHaveCount(1);
  await box(page).fill("");
  await expect(chips(page)).toHaveCount(0);
  await expect(box(page)).toHaveValue("");
  await expect(square(page, "d8").locator("[data-piece=R]")).toBeVisible();
});

test("bare moves open the explorer, and a half-typed text gets no error until a pause @server", async ({
  page,
}) => {
  await page.clock.install();
  await page.goto("/");
  await box(page).fill("e4 e5 Nf3");
  await expect(page.getByRole("table", { name: "Next moves" })).toContainText("...Nc6");
  await expect(square(page, "f3").locator("[data-piece=N]")).toBeVisible();
  await expect(box(page)).toHaveValue("e4 e5 Nf3");
  await page.getByRole("button", { name: /^\.\.\.Nc6,/ }).click();
  await expect(box(page)).toHaveValue("1.e4 e5 2.Nf3 Nc6");
  await expect(page.getByRole("button", { name: /^Bc4,/ })).toBeEnabled();

  await page.clock.pauseAt(Date.now() + 60_000);
  const rejected = page.waitForResponse("**/understand");
  await box(page).fill("Zzy");
  await page.clock.runFor(500);
  expect((await rejected).status()).toBe(400);
  await page.clock.runFor(300);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.clock.resume();
  await expect(page.getByRole("alert")).toContainText("Nothing in 'Zzy' was understood");
});

test("a game's address opens it at its move, once", async ({ page, chessCom }) => {
  chessCom.release();
  await page.goto("/");
  await callApi(page, "POST", "syncs", { account: "chess.com/ann" });
  await expect(headline(page)).toHaveText("18 games");
  await box(page).fill("https://www.chess.com/analysis/game/live/1?tab=analysis&move=4");
  await expect(page.getByRole("dialog").locator("[aria-current]")).toHaveText("3.Qh5");
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/ply=/);
  await page.reload();
  await expect(cards(page, "Matches")).toHaveText([/Cleo/]);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await box(page).fill("https://www.chess.com/game/live/99");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("is not among these games");
});
