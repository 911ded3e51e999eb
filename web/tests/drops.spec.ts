import { expect, type Page } from "@playwright/test";
import { box, button, cards, chooseFile, deliver, test } from "./fixtures";

const game = (white: string, moves: string) =>
  `[Event "Club night"]\n[White "${white}"]\n[Black "Smith"]\n[Result "*"]\n\n${moves} *\n\n`;
const AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const AFTER_D4 = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1";

const note = (page: Page) => page.getByRole("complementary", { name: "What you dropped or pasted" });
const patternOf = (page: Page) => new URL(page.url()).searchParams.get("pattern");

async function open(page: Page, name: string) {
  if (name === "Convert" || name === "Mosaic") await button(page, "Tools").click();
  await page.getByRole("banner").getByRole("link", { name }).click();
  await expect(page).toHaveTitle(`${name} · Dejaboard`);
}

test("each page takes what is dropped or pasted on it, and the mosaic stays", async ({ page }) => {
  await page.goto("/mosaic");
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Find", "Library"]);
  await button(page, "try a small example").click();
  const placed = page.getByRole("heading", { name: "Placed 22 of 24 tiles" });
  await expect(placed).toBeVisible();

  await open(page, "Find");
  await expect(button(page, "Try the example games")).toBeVisible();
  await chooseFile(page, "photo.jpg", "pixels");
  await expect(page.getByRole("alert")).toContainText("photo.jpg is a picture");
  await deliver(page, "drop", { "club.pgn": game("Adams", "1. e4 e5"), "board.png": "pixels" });
  await expect(note(page)).toContainText("Added 1 game from club.pgn.");
  await expect(note(page)).toContainText("board.png is a picture. To read its board, drop it by itself");
  await deliver(page, "paste", game("Brown", "1. d4 d5"));
  await expect(note(page)).toContainText("Added 1 game from Pasted games.pgn.");
  await deliver(page, "paste", `FEN: ${AFTER_E4}`);
  await expect.poll(() => patternOf(page)).toBe(AFTER_E4);
  await deliver(page, "drop", { "position.fen": `${AFTER_D4}\r\n` });
  await expect.poll(() => patternOf(page)).toBe(AFTER_D4);
  await deliver(page, "paste", "Adams against\nSmith");
  await expect(box(page)).toHaveValue("Adams against Smith");

  await open(page, "Library");
  await deliver(page, "drop", { "league.pgn": game("Clark", "1. c4 c5") });
  await expect(cards(page, "Collections")).toHaveCount(3);
  await deliver(page, "paste", "1. f4 f5 2. g3");
  await expect(cards(page, "Collections").filter({ hasText: "Pasted games" })).toContainText("2 games");
  await deliver(page, "paste", AFTER_E4);
  await expect(note(page)).toContainText("paste it on the Find page");

  await open(page, "Convert");
  const fen = page.getByLabel("FEN", { exact: true });
  await deliver(page, "drop", { "boards.txt": `${AFTER_E4}\n${AFTER_D4}\n` });
  await expect(fen).toHaveValue(AFTER_E4);
  await expect(note(page)).toContainText("This is the first");
  await deliver(page, "paste", game("Brown", "1. d4") + game("Adams", "1. e4"));
  await expect(fen).toHaveValue(AFTER_D4);
  await deliver(page, "drop", { "notes.txt": "hello" });
  await expect(note(page)).toContainText("notes.txt is not a board");
  await expect(fen).toHaveValue(AFTER_D4);
  await button(page, "Undo").click();
  await expect(fen).toHaveValue(AFTER_E4);
  await expect(note(page)).toHaveCount(0);

  await open(page, "Mosaic");
  await expect(placed).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test.describe("in a library that is read-only @server", () => {
  test.use({ games: "../examples/classics.pgn", flags: "--read-only" });

  test("a file is refused, and a FEN replaces the board in the box @chromium", async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto("/?pattern=Nd7+kb8+rc8");
    await expect(cards(page, "Matches")).toHaveCount(1);
    await deliver(page, "drop", { "club.pgn": game("Adams", "1. e4 e5") });
    await expect(note(page)).toContainText("You can search this library, but not add games to it.");

    await page.evaluate((text) => navigator.clipboard.writeText(text), AFTER_E4);
    await box(page).press("ControlOrMeta+V");
    await expect.poll(() => patternOf(page)).toBe(AFTER_E4);
  });
});
