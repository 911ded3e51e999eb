import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import {
  askForDownload,
  box,
  button,
  cards,
  chooseFile,
  downloaded,
  group,
  headline,
  test,
} from "./fixtures";

test.use({ games: "tests/annotated.pgn" });

const current = (page: Page) => group(page, "Moves").locator("[aria-current]");
const choices = (page: Page) => group(page, "Choose the next move").getByRole("button");
const notPlayed = (page: Page) => page.getByRole("dialog").getByText("Not played", { exact: true });

/** Presses each key, and checks the move that it leads to. */
async function walk(page: Page, steps: [key: string, move: string][]) {
  for (const [key, move] of steps) {
    await page.keyboard.press(key);
    await expect(current(page), key).toHaveText(move);
  }
}

async function expectNoSeriousViolation(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test("a hit in a nested variation is shown unasked, opens there, and is walked by keyboard", async ({
  page,
}) => {
  await page.goto("/?pattern=Pc3+pc5+nf6+Pe4");
  await expect(headline(page)).toHaveText("No played game matches");
  await expect(cards(page, "In variations")).toHaveText([/Ann.*In a variation 1\.\.\.c5 2\.c3 Nf6/]);
  await expect(cards(page, "Near misses").filter({ hasText: "Ann" })).toHaveCount(0);
  const pgn = await downloaded(page, () => askForDownload(page, "PGN"));
  expect(pgn.match(/\[White .*/g)).toEqual(['[White "Ann"]']);

  await cards(page, "In variations").click();
  await expect(current(page)).toHaveText("2...Nf6!?");
  await expect(notPlayed(page)).toBeVisible();
  await expect(group(page, "Moves")).toContainText("<img src=x onerror=alert(1)> hits the pawn");
  await expect(page.getByRole("img", { name: /A red arrow from f6 to e4/ })).toBeVisible();
  const circle = page.getByRole("dialog").locator("circle.green");
  await expect(circle).toHaveAttribute("cx", "4.5");
  await button(page, "Turn the board").click();
  await expect(circle).toHaveAttribute("cx", "3.5");

  await walk(page, [
    ["ArrowLeft", "2.c3"],
    ["Shift+ArrowLeft", "1...c5"],
  ]);
  // Two variations begin with 1...c5, and they are joined.
  await expect(choices(page)).toHaveText([/^2\.Nf3/, /^2\.c3/, /^2\.Nc3/]);
  await walk(page, [
    ["End", "3.e5"],
    ["Shift+ArrowUp", "d5"],
    ["m", "1.e4"],
    ["ArrowUp", "1.e4"],
    ["ArrowRight", "1...e6"],
    ["ArrowRight", "2.d4"],
  ]);
  await expect(page).toHaveURL(/at_line=e6\+d4/);
  await page.reload();
  await expect(current(page)).toHaveText("2.d4");
  await button(page, "Search from this position").click();
  await expect(headline(page)).toHaveText("2 games match");
  await expect(box(page)).toHaveValue("1.e4 e6 2.d4");
});

test("played games come first, and the explorer can include the variations", async ({ page }) => {
  await page.goto("/");
  await box(page).fill("pe6 Pd4");
  await expect(cards(page, "Matches")).toHaveText([/Cleo/]);
  await expect(page.getByText("1 more game matches in variations")).toBeVisible();
  await button(page, "Include variations").click();
  await expect(cards(page, "Matches")).toHaveText([/Cleo/, /Ann.*In a variation 1\.\.\.e6 2\.d4/]);

  await page.goto("/?variations=1");
  await button(page, "Start").click();
  await button(page, "e4, 2 games").click();
  const rows = page.getByRole("table", { name: "Next moves" }).locator("tbody tr");
  await expect(rows).toHaveText([/^\.\.\.e61 \+1.*2024-03-08$/, /^\.\.\.e51/, "...c5 +1Only in variations"]);
  await button(page, "...c5, 1 in variations").click();
  await expect(rows).toHaveText(Array(3).fill(/^N?[cf]3 \+1Only in variations$/));
  await expect(cards(page, "Matches")).toHaveText([/Ann.*In a variation 1\.\.\.c5/]);
  await button(page, "With variations").click();
  await expect(headline(page)).toHaveText("No played game matches");
});

test("a comment, a mark and a clock find their move, and the replay shows the clocks", async ({ page }) => {
  await page.goto("/?move=*%3F%3F&by=black&where=clock(black)<10");
  await expect(cards(page, "Matches")).toHaveText([/After 3\.\.\.Nf6/]);
  await button(page, "Filters").click();
  await page.getByRole("textbox", { name: "Comment" }).fill("threat");
  await expect(cards(page, "Matches")).toHaveText([/Overlooks the threat\./]);

  await cards(page, "Matches").click();
  await expect(current(page)).toHaveText("Nf6??");
  await expect(notPlayed(page)).toHaveCount(0);
  await expect(page.getByRole("timer")).toHaveText(["0:09.4", "2:30"]);
  await button(page, "Turn the board").click();
  await expect(page.getByRole("timer")).toHaveText(["2:30", "0:09.4"]);
  await page.keyboard.press("Home");
  await expect(page.getByRole("timer")).toHaveText(["3:00", "3:00"]);
});

test("a long and deep record opens at its hit, and draws only the moves around it", async ({ page }) => {
  const shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"];
  const aside = ["Nc3", "Nc6", "Nh3", "Nh6"];
  // Each variation has a move in place of the shuffle's, and a variation in which the shuffle goes on.
  const depth = 600;
  const opened = Array.from({ length: depth }, (_, ply) => `${aside[ply % 4]} (${shuffle[ply % 4]} `);
  await page.goto("/library");
  await chooseFile(page, "deep.pgn", `[Event "Deep"]\n\n${opened.join("")}h4 {bottom}${")".repeat(depth)} *`);
  await expect(button(page, "Remove deep")).toBeVisible();

  await page.goto("/?comment=bottom");
  await cards(page, "In variations").click();
  await expect(current(page)).toHaveText("301.h4");
  await expect(current(page)).toBeInViewport();
  expect(await group(page, "Moves").getByRole("button").count()).toBeLessThan(depth);
  await group(page, "Moves").evaluate((list) => list.scrollTo(0, 0));
  await group(page, "Moves").getByRole("button", { name: "1.Nf3", exact: true }).click();
  await walk(page, [["Shift+ArrowDown", "1.Nc3"]]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("variations are walked by touch, and axe finds no serious violation @chromium", async ({ page }) => {
    await page.goto("/?pattern=pg6+Qh5");
    await expect(cards(page, "In variations")).toHaveCount(1);
    await expectNoSeriousViolation(page);
    await cards(page, "In variations").tap();
    await expect(current(page)).toHaveText("3...g6!");
    await expect(current(page)).toBeInViewport();
    await button(page, "Back to the main line").tap();
    await expect(current(page)).toHaveText("3.Bc4");

    await page.getByRole("dialog").getByRole("button", { name: "Start" }).tap();
    await button(page, "Next move").tap();
    await choices(page).filter({ hasText: "c5" }).tap();
    await expect(current(page)).toHaveText("1...c5");
    await expect(notPlayed(page)).toBeInViewport();
    await expectNoSeriousViolation(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await expectNoSeriousViolation(page);
  });
});
