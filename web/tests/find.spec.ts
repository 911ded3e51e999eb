import { expect } from "@playwright/test";
import {
  box,
  button,
  cards,
  chooseFile,
  downloaded,
  openWithExamples,
  SCHOLAR,
  square,
  test,
} from "./fixtures";

test("a newcomer names an account, drags pieces and has the game while the download runs", async ({
  page,
  chessCom,
}) => {
  await page.goto("/");
  await page.getByLabel("Username").fill("Ann");
  await button(page, "Get games").click();
  await expect(page.getByText("Downloading: 1 game so far")).toBeVisible();

  for (const [piece, to] of [
    ["White queen", "f7"],
    ["White bishop", "c4"],
    ["Any black piece", "e8"],
  ]) {
    await button(page, piece).dragTo(square(page, to));
  }
  await expect(box(page)).toHaveValue("Qf7 Bc4 oe8");
  await expect(page.getByRole("heading", { name: "No game matches exactly" })).toBeVisible();

  chessCom.release();
  await expect(cards(page, "Matches")).toHaveText([/Ann.*Cleo.*2024-01-01.*After 4\.Qxf7#/]);
  await expect(cards(page, "Matches").getByRole("link", { name: "Open on chess.com" })).toHaveAttribute(
    "href",
    /\/live\/1\?.*move=6/,
  );
});

test("board, text and address follow each other, with Undo and Back", async ({ page }) => {
  await openWithExamples(page);
  const pattern = box(page);
  await button(page, "White knight").click();
  await square(page, "d7").click();
  await page.getByRole("application", { name: "Board" }).focus();
  for (const key of ["ArrowUp", "ArrowLeft", "r", "ArrowLeft", "k"]) await page.keyboard.press(key);
  await expect(pattern).toHaveValue("Nd7 rc8 kb8");
  await expect(cards(page, "Matches")).toHaveText([/Morphy/]);

  await button(page, "Undo").click();
  await expect(pattern).toHaveValue("Nd7 rc8");
  await page.goBack();
  await page.reload();
  await expect(pattern).toHaveValue("Nd7 rc8 kb8");
  await square(page, "b8").locator("[data-piece=k]").dragTo(square(page, "a8"));
  await expect(pattern).toHaveValue("Nd7 rc8 ka8");

  await pattern.fill("[QR]d1");
  await expect(square(page, "d1").locator("use")).toHaveCount(2);
  await pattern.fill("1.e4 c5");
  await expect(square(page, "c5").locator("[data-piece=p]")).toBeVisible();
  await pattern.fill("Nf7 b4");
  await expect(page.getByRole("alert")).toHaveText([/write Pb4/]);
  await button(page, "Clear").click();
  await expect(page.locator("[data-square] [data-piece]")).toHaveCount(0);
  await button(page, "From Black’s side").click();
  await expect(page.locator("[data-square]").first()).toHaveAttribute("data-square", "h1");
});

test("a near miss says what differs, and opens a replay at that move", async ({ page }) => {
  await openWithExamples(page);
  await box(page).fill("Nd7 kb8 rd8 pb7 ra8");
  const nearest = cards(page, "Near misses").first();
  await expect(nearest).toContainText("The black rook was on c8, not d8");
  await expect(nearest.locator(".differing")).toHaveCount(2);

  await nearest.click();
  const current = page.getByRole("dialog").locator("[aria-current]");
  await expect(current).toHaveText("24.Nd7#");
  await page.keyboard.press("ArrowLeft");
  await expect(current).toHaveText("Rxc8");
  await button(page, "Share").click();
  expect(await downloaded(page, "Save PGN")).toContain('[White "Morphy, Paul"]');
  await page.keyboard.press("Escape");
  await button(page, "Search from this position").click();
  await expect(cards(page, "Matches")).toHaveText([/Morphy.*Nd7#/]);
  await page.goBack();
  await expect(current).toHaveText("Rxc8");
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/game=/);
});

test("motifs, transforms and filters narrow or widen the search", async ({ page }) => {
  await openWithExamples(page);
  await box(page).fill("nd2 Kb1 Rc1 Pb2 Ra1");
  await expect(page.getByRole("heading", { name: "No game matches exactly" })).toBeVisible();
  await button(page, "Either colour").click();
  await expect(cards(page, "Matches")).toHaveText([/Morphy.*Colours reversed/]);

  await page.goto("/");
  await button(page, "What happened?").click();
  await button(page, "Smothered mate").click();
  await button(page, "Filters").click();
  await page.getByRole("combobox", { name: "Player" }).fill("schrufer");
  await expect(cards(page, "Matches")).toHaveText([/Schrüfer/]);
  await page.getByRole("textbox", { name: "Until" }).fill("soon");
  await expect(page.getByRole("alert")).toContainText("Until: 'soon' is not a date");
  await page.getByRole("textbox", { name: "Until" }).fill("");
  await page.getByLabel("Lowest rating").fill("high");
  await expect(page.getByRole("alert")).toContainText("Lowest rating: 'high' is not a whole number");
});

test("a player named <script> stays text", async ({ page }) => {
  await page.goto("/");
  const name = "<script>alert(1)</script>";
  await chooseFile(page, "<img src=x>.pgn", `[White "${name}"]\n[Site "javascript:alert(1)"]\n\n${SCHOLAR}`);
  await expect(cards(page, "Matches")).toContainText(name);
  await cards(page, "Matches").click();
  await expect(page.getByRole("dialog")).toContainText(name);
  await expect(page.locator("main script, main img, a[href^=javascript]")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("pieces are placed by touch, and no page is wider than the screen @chromium", async ({ page }) => {
    await openWithExamples(page);
    for (const [piece, to] of [
      ["White knight", "d7"],
      ["Black king", "b8"],
    ]) {
      await button(page, piece).tap();
      await square(page, to).tap();
    }
    await page.getByRole("button", { name: /games? ↓/ }).tap();
    await expect(cards(page, "Matches").first()).toBeInViewport();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    for (const name of ["Library", "Convert", "Mosaic", "Find"]) {
      if (name === "Convert" || name === "Mosaic") await button(page, "Tools").tap();
      await page.getByRole("banner").getByRole("link", { name }).tap();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});
