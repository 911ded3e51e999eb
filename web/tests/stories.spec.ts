import { expect, type Page } from "@playwright/test";
import { existsSync } from "node:fs";
import { button, cards, group, headline, place, test } from "./fixtures";

// A player finds each game by clicks and plain words.

const ACCOUNT = "../../shared/data/chesscom/hikaru";
test.skip(!existsSync(ACCOUNT), "there is no ../shared/data");
test.use({ games: ACCOUNT });

async function tell(page: Page, ...chips: string[]) {
  await page.goto("/");
  await expect(headline(page)).toHaveText("9,040 games");
  await button(page, "What happened?").click();
  for (const chip of chips) await button(page, chip).click();
}

async function settled(page: Page) {
  await expect(page.locator("#results")).toHaveAttribute("aria-busy", "false");
  return Number((await headline(page).innerText()).replace(/\D/g, ""));
}

test("a queen sacrifice that ended in mate", async ({ page }) => {
  await tell(page, "Queen sacrifice", "By checkmate");
  await page.getByRole("switch").check();
  await page.getByRole("combobox", { name: "Your name in these games" }).fill("hika");
  await page.getByRole("option", { name: /^Hikaru 9,040/ }).click();
  await place(page, { c8: "White queen", b8: "Black king" });
  await expect(cards(page, "Matches").filter({ hasText: "ChessQueen" })).toContainText("35.Qc8+");
  expect(await settled(page)).toBeLessThan(10);
});

test("an underpromotion", async ({ page }) => {
  await tell(page);
  await page.getByRole("searchbox").fill("underprom");
  await button(page, "Underpromotion").click();
  await expect(cards(page, "Matches").filter({ hasText: "alexrustemov" })).toContainText("e8=N+");
});

test("a stalemate in the Sicilian", async ({ page }) => {
  await tell(page, "By stalemate", "Filters");
  await page.getByRole("combobox", { name: "Opening" }).fill("sicil");
  await page
    .getByRole("option", { name: /^Sicilian/ })
    .first()
    .click();
  await expect(headline(page)).toHaveText("4 games");
  await cards(page, "Matches").filter({ hasText: "DanielNaroditsky" }).click();
  await expect(page.getByRole("dialog").getByRole("heading")).toContainText("½–½ · 2021-11-10");
});

test("300 hits are narrowed to under ten by answering questions", async ({ page }) => {
  await page.goto("/");
  await place(page, { h5: "White queen", g8: "Black king" });
  await expect(headline(page)).toHaveText("318 games match");
  // The worst case: the game meant is always behind the most common answer.
  for (let hits = 318, asked = 0; hits >= 10; asked += 1) {
    expect(asked).toBeLessThan(10);
    const answers = group(page, "A question").locator(".chip");
    const counts = (await answers.locator(".quiet").allInnerTexts()).map(Number);
    hits = Math.max(...counts);
    await answers.nth(counts.indexOf(hits)).click();
    await expect(headline(page)).toHaveText(new RegExp(`^${hits} games? match`));
  }
  await cards(page, "Matches").first().click();
  await expect(page.getByRole("dialog").getByRole("img", { name: /^Position/ })).toBeVisible();
});
