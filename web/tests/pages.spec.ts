import { expect } from "@playwright/test";
import { button, cards, chooseFile, downloaded, square, test } from "./fixtures";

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
  const files = [
    "pkpNbKPq/qQbrPqBR/pbNPKBnR/pBkpNbKp/P/r/fc15\n" + "nonsense\n".repeat(150),
    "qqqqqqqq/qnnnnnnb/bbbbbbbb/qppppppb/1/G/-1\n",
  ];
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [at, text] of texts.entries()) transfer.items.add(new File([text], `${at}.txt`));
    return transfer;
  }, files);
  await page.dispatchEvent("footer", "drop", { dataTransfer });
  await expect(
    page.getByText("Read 2 submissions, with 150 bad rows. 0 tiles placed. 2 submissions left over"),
  ).toBeVisible();
  await expect(page.getByText("Rows that could not be read (150)")).toBeVisible();
  await expect(page.getByLabel("Grid size")).toHaveValue("");
  await page.getByRole("application", { name: "The mosaic" }).press("ArrowRight");
  await expect(page.getByRole("region", { name: "Chosen tile" })).toContainText("Left over");
});
