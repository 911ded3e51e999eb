import { expect } from "@playwright/test";
import { button, cards, headline, test } from "./fixtures";

test.use({ token: "sésame ключ", games: "../examples/classics.pgn" });

test("a private library asks for its token once, and rejects it only after checking", async ({ page }) => {
  await page.goto("/library");
  await page.getByLabel("Token").fill("wrong");
  await button(page, "Open").click();
  await expect(page.getByText("That was not the token")).toBeVisible();

  await page.route("**/access", () => undefined, { times: 1 });
  await button(page, "Open").click();
  await expect(page.getByText("Checking…")).toBeVisible();

  await page.getByLabel("Token").fill("sésame ключ");
  await button(page, "Open").click();
  await expect(button(page, "Sign out")).toBeVisible();
  await page.reload();
  await expect(cards(page, "Collections")).toHaveText([/classics16 games/]);
});

test.describe("for a club", () => {
  test.use({ flags: "--read-only" });

  test("a member searches, and only the operator sees what changes the library", async ({ page }) => {
    await page.goto("/?pattern=Nd7+kb8+rc8");
    await expect(cards(page, "Matches")).toHaveText([/Morphy/]);
    await expect(button(page, "Add games")).toHaveCount(0);
    await page.goto("/library");
    await expect(cards(page, "Collections")).toHaveCount(1);
    await expect(page.locator("main button:visible, main input:visible")).toHaveCount(0);

    await button(page, "Operator").click();
    await page.getByLabel("Token").fill("sésame ключ");
    await button(page, "Open").click();
    await expect(button(page, "Remove classics")).toBeVisible();
  });
});

test.describe("in public", () => {
  test.use({ flags: "--public" });

  test("a visitor searches an account while it downloads, and only that browser knows it", async ({
    page,
    chessCom,
  }) => {
    await page.goto("/");
    await expect(headline(page)).toHaveText("16 games");
    await page.getByLabel("Username").fill("Ann");
    await button(page, "Get games").click();
    await expect(page.getByText("chess.com/ann is not all here.")).toBeVisible();
    await expect(cards(page, "Matches")).toHaveText([/Ann.*Bob/]);
    chessCom.release();
    await expect(headline(page)).toHaveText("2 games");

    await page.goto("/?pattern=Qf7+Bc4");
    await cards(page, "Matches").click();
    await expect(page.getByRole("dialog")).toContainText("Cleo");

    await page.goto("/library");
    await expect(cards(page, "Collections")).toHaveCount(2);
    await expect(page.locator("input[type=file]:visible")).toHaveCount(0);
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await expect(cards(page, "Collections")).toHaveText([/classics/]);
  });
});
