import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { button, cards, test } from "./fixtures";

test.use({ games: "../examples/classics.pgn" });

async function expectNoSeriousViolation(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no serious violation in the ${colorScheme} theme @chromium`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("/?pattern=Pe4&until=2020");
    await button(page, "What happened?").click();
    await expect(button(page, "Fork")).toBeVisible();
    await expect(cards(page, "Matches").first()).toBeVisible();
    await expectNoSeriousViolation(page);

    await page.goto("/?pattern=Nd7+kb8+rd8");
    await button(page, "Filters").click();
    await expect(cards(page, "Near misses").first()).toBeVisible();
    await expectNoSeriousViolation(page);
    await cards(page, "Near misses").first().click();
    await expect(button(page, "Share")).toBeVisible();
    await expectNoSeriousViolation(page);

    await page.goto("/?words=Morphy+won+gloriously,+I+think+in+1858");
    await button(page, "Player: Morphy").click();
    await expect(cards(page, "Nearest games").first()).toBeVisible();
    await expectNoSeriousViolation(page);

    await page.goto("/library");
    await button(page, "Remove classics").click();
    await expectNoSeriousViolation(page);
    await page.goto("/convert");
    await expect(button(page, "Copy FEN")).toBeEnabled();
    await expectNoSeriousViolation(page);
    await page.goto("/mosaic");
    await button(page, "try a small example").click();
    await button(page, "2 holes").click();
    await expectNoSeriousViolation(page);
  });
}

test("a typo's message is visible in a low window", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await page.goto("/?pattern=Nf7+b4");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
});

test("a whole board fits a phone that is held sideways", async ({ page }) => {
  await page.setViewportSize({ width: 740, height: 360 });
  await page.goto("/?pattern=Nd7+kb8+rc8");
  const board = page.getByRole("application", { name: "Board" });
  await board.scrollIntoViewIfNeeded();
  await expect(board).toBeInViewport({ ratio: 0.99 });
  await cards(page, "Matches").click();
  await expect(page.getByRole("dialog").getByRole("img", { name: /^Position/ })).toBeInViewport({
    ratio: 0.99,
  });
});
