import { expect, type Page } from "@playwright/test";
import { box, button, cards, chooseFile, SCHOLAR, test } from "./fixtures";

test.use({ games: "../examples/classics.pgn", viewport: { width: 320, height: 568 } });

async function expectNoOverflow(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

test("a link to a search opens at its hits, with a way back to the search", async ({ page }) => {
  await page.goto("/?pattern=Pe4&player=morphy");
  await expect(cards(page, "Matches").first()).toBeInViewport({ ratio: 0.9 });
  const back = page.getByRole("button", { name: "Pe4 · Player: morphy Change" });
  await expect(back).toBeInViewport();
  await back.click();
  await expect(box(page)).toBeInViewport();
});

test("long names make no page wider than 320 pixels", async ({ page }) => {
  const long = "Wolfeschlegelsteinhausenbergerdorff_the_Elder";
  await page.goto("/library");
  await chooseFile(page, `${long}.pgn`, `[White "${long}"]\n[Event "${long}"]\n\n${SCHOLAR}`);
  await button(page, `Remove ${long}`).click();
  await expectNoOverflow(page);

  await page.goto(`/?pattern=Qf7+Ka1&player=${long}&event=${long}&in=${long}&whose=mine&mate=1`);
  await expect(cards(page, "Near misses").first()).toBeVisible();
  await button(page, "Add games").click();
  await button(page, "What happened?").click();
  await expectNoOverflow(page);
  await button(page, "Filters").click();
  await page.getByRole("combobox", { name: "Opponent" }).fill("Wolfe");
  await expect(page.getByRole("option", { name: new RegExp(`^${long} 1$`) })).toBeVisible();
  await expectNoOverflow(page);
});

test("the replay, Convert and Mosaic are no wider than 320 pixels", async ({ page }) => {
  await page.goto("/?pattern=Nd7+kb8+rc8");
  await cards(page, "Matches").click();
  const replay = page.getByRole("dialog");
  await expect(replay.getByRole("img", { name: /^Position/ })).toBeVisible();
  expect(await replay.evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
  await page.goto("/convert");
  await expect(button(page, "Copy FEN")).toBeEnabled();
  await expectNoOverflow(page);
  await page.goto("/mosaic");
  await button(page, "try a small example").click();
  await button(page, "2 holes").click();
  await expectNoOverflow(page);
});
