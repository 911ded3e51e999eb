import { expect } from "@playwright/test";
import { button, cards, chooseFile, downloaded, SCHOLAR, square, test } from "./fixtures";

test("the library takes files, says what was wrong with them, and removes them", async ({ page }) => {
  await page.goto("/library");
  await chooseFile(page, "club.pgn", `${SCHOLAR}\n\n[White "Dee"]\n\n1. e4 e5 2. Ke3 *\n`);
  await expect(cards(page, "Collections")).toHaveText([/club2 games/]);
  await page.getByText("What was skipped").click();
  await expect(page.getByText("club.pgn:5: 2.Ke3 is illegal")).toBeVisible();

  await chooseFile(page, "notes.txt", "no games here");
  await expect(page.getByRole("alert")).toContainText("notes.txt holds no game");
  await button(page, "Remove club").click();
  await button(page, "Remove 2 games").click();
  await expect(page.getByText("No games yet")).toBeVisible();
});

test("a file is read in the chosen encoding, and a later result updates its game", async ({ page }) => {
  const game = (result: string) =>
    Buffer.from(`[White "\xd2\xe0\xeb\xfc"]\n[Black "Ann"]\n\n1. e4 e5 ${result}\n`, "latin1");
  await page.goto("/library");
  await page.getByText("Do names come out garbled?").click();
  await page.getByLabel("Encoding").selectOption("windows-1251");
  await chooseFile(page, "old.pgn", game("*"));
  await expect(page.getByText("Added 1 game")).toBeVisible();
  await chooseFile(page, "old.pgn", game("1-0"));
  await expect(page.getByText("Updated 1 game")).toBeVisible();
  expect(await (await page.request.post("/api/v1/search", { data: { pattern: "" } })).text()).toContain(
    "Таль",
  );
});

test("a download can be cancelled and refreshed", async ({ page, chessCom }) => {
  await page.goto("/library");
  await page.getByLabel("Username").fill("nobody");
  await button(page, "Get games").click();
  await expect(page.getByRole("alert")).toContainText("no account named 'nobody'");

  await page.getByLabel("Username").fill("https://www.chess.com/member/ann");
  await button(page, "Get games").click();
  await expect(cards(page, "Collections")).toHaveText([/chess.com\/ann1 game/]);
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled: added 1 game")).toBeVisible();
  chessCom.release();
  await button(page, "Refresh chess.com/ann").click();
  await expect(cards(page, "Collections")).toHaveText([/chess.com\/ann2 games/]);
});

test("every notation and the tile editor follow each other", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/convert");
  const field = (name: string) => page.getByLabel(name, { exact: true });
  await field("LEON").fill("K7/8/8/K7/1/r/-1");
  await expect(field("LEFEN")).toHaveValue("K7/8/8/8/8/8/8/8/r/-1");

  await button(page, "Black queen").click();
  await square(page, "d4").click();
  await button(page, "Light grey").click();
  await button(page, "Row 2, column 1 is black").click();
  await expect(field("LEON")).toHaveValue("K7/8/8/K7/q/G/feff");
  await button(page, "Copy LEON").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("K7/8/8/K7/q/G/feff");
  expect(await downloaded(page, "Download SVG")).toContain("#black-queen");
  expect(await downloaded(page, "Download PNG")).toContain("PNG");

  await field("FEN").fill("8/1n6/8/8/8/8/8/8");
  await expect(page.getByText("but b7 has a black knight")).toBeVisible();
  await field("FEN").fill("8/1n5/8/8/8/8/8/8");
  await expect(page.getByRole("alert")).toContainText("rank 7");
});

test("a mosaic can be explored and its layout saved", async ({ page }) => {
  await page.goto("/mosaic");
  await chooseFile(page, "notes.txt", "hello");
  await expect(page.getByRole("alert")).toContainText("notes.txt holds no submission");
  await button(page, "try a small example").click();
  await expect(page.getByRole("heading", { name: "Placed 22 of 24 tiles" })).toBeVisible();

  const canvas = page.getByRole("application", { name: "The mosaic" });
  const chosen = page.getByRole("region", { name: "Chosen tile" });
  await button(page, "2 holes").click();
  await expect(chosen).toContainText("Row 0, column 0 a hole");
  await canvas.press("ArrowRight");
  await expect(chosen).toContainText("h3 is a white bishop, not a white pawn");
  await expect(cards(page, "Submissions").locator(".differing")).not.toHaveCount(0);

  // The same point shows the corner tile at first, and another after zooming in on the middle and panning.
  const { x, y, width, height } = (await canvas.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const clickNearCorner = () => page.mouse.click(x + width * 0.1, y + height * 0.85);
  await clickNearCorner();
  await expect(chosen).toContainText("Row 3, column 0");
  await button(page, "Zoom in").click();
  await clickNearCorner();
  await expect(chosen).toContainText("Row 2, column 1");
  await page.mouse.move(x + width * 0.8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.2, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await clickNearCorner();
  await expect(chosen).toContainText("Row 2, column 3");
  expect(JSON.parse(await downloaded(page, "Download layout"))[0]).toHaveLength(4);
});

test.describe("with a token", () => {
  test.use({ token: "sesame" });

  test("the app asks for it once", async ({ page }) => {
    await page.goto("/library");
    await page.getByLabel("Token").fill("sesame");
    await button(page, "Open").click();
    await page.reload();
    await button(page, "Try the example games").click();
    await expect(cards(page, "Collections")).toHaveText([/Classic games16 games/]);
  });
});
