import { expect } from "@playwright/test";
import { button, cards, chooseFile, deliver, downloaded, square, test } from "./fixtures";

/** The top left four tiles of a grid, whose centres allow a mate, and two more tiles that only fit each other. */
const CORNER = `
  RRRRRRRR/R6q/R6P/R2kk2B/R2kk2q/R6p/R6n/RkRKBnkp/G/-1
  RRRRRRRR/q6K/P6k/B2qq2r/q2qq2r/p6N/n6R/pPBbbKrQ/r/-1
  RkRKBnkp/R6q/R6b/R2PP2P/R2PP2r/R6Q/R6k/RPNnqrnr/r/-1
  pPBbbKrQ/q6B/b6B/P6b/r6B/Q6K/k6P/rPrqqqNq/r/-1
  RRRRRRRR/K6K/k6k/r2RR2k/r2RR2R/N6k/R6q/QQnKRpPQ/r/-1
  RRRRRRRR/K6R/k6k/k6q/R6K/k6N/q6p/QRRrQnNp/R/-1`;

test("every notation and the tile editor follow each other @chromium", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/convert");
  const field = (name: string) => page.getByLabel(name, { exact: true });
  // An answer that comes between the selecting and the typing of `fill` would undo the selection.
  await expect(field("FEN")).toHaveValue("8/8/8/8/8/8/8/8");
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
  await expect(
    page.getByText("Of 70 submissions, 65 make the 22 placed tiles and 5 are blank."),
  ).toBeVisible();

  const canvas = page.getByRole("application", { name: "The mosaic" });
  const chosen = page.getByRole("region", { name: "Chosen tile" });
  await button(page, "2 holes").click();
  await expect(chosen).toContainText("Row 0, column 0 a hole");
  await canvas.press("ArrowRight");
  await expect(chosen).toContainText("h3 is a white bishop, not a white pawn");
  await expect(cards(page, "Submissions").locator(".differing")).not.toHaveCount(0);

  // Zooming keeps the chosen tile in the middle, until the grid is dragged.
  const { x, y, width, height } = (await canvas.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const clickNearCorner = () => page.mouse.click(x + width * 0.1, y + height * 0.85);
  await clickNearCorner();
  await expect(chosen).toContainText("Row 3, column 0");
  await button(page, "Zoom in").click();
  await button(page, "Zoom in").click();
  await canvas.press("ArrowUp");
  await canvas.press("ArrowDown");
  await button(page, "Zoom out").click();
  await canvas.click();
  await expect(chosen).toContainText("Row 3, column 0");
  await page.mouse.move(x + width * 0.8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.2, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await canvas.click();
  await expect(chosen).toContainText("Row 3, column 2");
  expect(JSON.parse(await downloaded(page, "Download layout"))[0]).toHaveLength(4);
});

test("a paste replaces the board, and edits keep what the squares cannot say @chromium", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/convert?board=K7/8/8/K7/q/r/fc15");
  const field = (name: string) => page.getByLabel(name, { exact: true });
  await expect(field("FEN")).toHaveValue("K7/8/8/3qq3/3qq3/8/8/8");
  await square(page, "d4").click();
  await square(page, "h1").click();
  await expect(field("LEON")).toHaveValue("K7/7q/7q/K7/q/r/fc15");

  await page.evaluate(() => navigator.clipboard.writeText("4k3/8/8/8/8/8/8/4K2R b K - 3 20"));
  await field("FEN").click();
  await page.keyboard.press("ControlOrMeta+V");
  await expect(field("FEN")).toHaveValue("4k3/8/8/8/8/8/8/4K2R b K - 3 20");
  await expect(field("LEFEN")).toHaveValue("4k3/8/8/8/8/8/8/4K2R/G/-1");
  await square(page, "a3").click();
  await expect(field("FEN")).toHaveValue("4k3/8/8/8/8/K7/8/4K2R b K - 3 20");

  await field("Piece list").fill("Nf3 R@7");
  await expect(field("FEN")).toHaveValue("");
  await square(page, "a1").click();
  await expect(field("Piece list")).toHaveValue("Ka1 Nf3 R@7");

  await field("LEON").fill("K7/8/8/K7/q/-1");
  await expect(page.getByRole("alert")).toContainText("the fill is missing");
  await expect(button(page, "Download PNG")).toBeDisabled();
});

test("several files dropped anywhere are read together, and what is left over is shown", async ({ page }) => {
  await page.goto("/mosaic");
  await button(page, "try a small example").click();
  await page.getByLabel("Grid size").fill("6x4");
  await deliver(page, "drop", {
    "0.txt": "pkpNbKPq/qQbrPqBR/pbNPKBnR/pBkpNbKp/P/r/fc15\n" + "nonsense\n".repeat(150),
    "1.tsv": "frequency\tfen\n7\tqqqqqqqq/8/8/8/8/8/8/bbbbbbbb\n8\t8/8/8/8/8/8/8/8\n",
    "2.json": "{broken",
    "3.txt": "",
  });
  await expect(page.getByText("Of 3 submissions, 1 is blank and 2 are left over")).toBeVisible();
  await expect(page.getByLabel("Part to show")).toContainText("Left over: 2 submissions");
  await expect(page.getByText("Rows that could not be read (150)")).toBeVisible();
  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText([
    /^2.json: the JSON is broken/,
    "3.txt holds no submission",
  ]);
  await expect(page.getByLabel("Grid size")).toHaveValue("6x4");
  await expect(page.getByText("The grid is 6 by 4 because you typed that size")).toBeVisible();

  await page.getByText("Frequencies that were not used (1)").click();
  await button(page, "Frequency 7").click();
  const chosen = page.getByRole("region", { name: "Chosen tile" });
  await expect(chosen).toContainText("Left over frequency 7");
  await expect(chosen).toContainText("No submission gives its fill, or says whether it has QR cells.");
  await expect(chosen.locator(".tile-light-grey")).toHaveCount(0);
  await expect(button(page, "Copy FEN")).toBeVisible();

  await deliver(page, "paste", "hello");
  await expect(page.getByText("Below is the earlier result, from 4 files.")).toBeVisible();
  await expect(chosen).toBeVisible();
});

test("a weak join has a legend, and an unsure square leads to its block", async ({ page }) => {
  await page.goto("/mosaic");
  await deliver(page, "paste", CORNER);
  await page.getByLabel("Part to show").selectOption("Island 1: 2 tiles");
  await expect(cards(page, "Legend")).toHaveText([/1 weak join\s*one edge is all that holds/]);
  await button(page, "Why c7 is unsure").click();
  const block = page.getByRole("region", { name: "Chosen block" });
  await expect(block).toContainText("The block for c7 rows 8–15, columns 16–23");
  await page.getByText("Why squares are unsure").click();
  await button(page, "a8").click();
  await expect(block).toContainText("The block for a8 rows 0–7, columns 0–7");
});

test("a tile keeps its fill and QR cells through edits and a reload @chromium", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/convert?board=K7/8/8/K7/q/r/fc15");
  const field = (name: string) => page.getByLabel(name, { exact: true });
  const select = (name: string, range: [number, number]) =>
    field(name).evaluate((input: HTMLInputElement, range) => {
      input.focus();
      input.setSelectionRange(...range);
    }, range);
  const paste = async (text: string) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+V");
  };
  await expect(field("FEN")).toHaveValue("K7/8/8/3qq3/3qq3/8/8/8");
  await select("FEN", [0, 4]);
  await page.keyboard.type("7Q/1n6");
  await expect(field("LEFEN")).toHaveValue("7Q/1n6/8/3qq3/3qq3/8/8/8/r/fc15");
  await select("LEFEN", [0, 6]);
  await paste("Rb6/8");
  await expect(field("FEN")).toHaveValue("Rb6/8/8/3qq3/3qq3/8/8/8");
  await select("LEFEN", [0, 23]);
  await paste("k7/8/8/8/8/8/8/8");
  await expect(field("LEON")).toHaveValue("k7/8/8/k7/1/r/fc15");

  // The buttons are looked at as soon as the page has changed, when the new board cannot have arrived.
  const offered = await button(page, "Clear").evaluate(async (clear: HTMLElement) => {
    clear.click();
    await Promise.resolve();
    return document.querySelectorAll(".notations :is(button.copy:enabled, a[href])").length;
  });
  expect(offered).toBe(0);

  await button(page, "Unknown").click();
  await square(page, "b7").click();
  await expect(page).toHaveURL(/fill=r/);
  await page.reload();
  await button(page, "Make the unknown squares empty").click();
  await expect(field("LEON")).toHaveValue("8/8/8/8/1/r/fc15");

  await select("FEN", [3, 3]);
  await paste("Nf7 kh8");
  await expect(field("Piece list")).toHaveValue("Nf7 kh8");
});
