import { expect } from "@playwright/test";
import { button, cards, chooseFile, downloaded, square, test } from "./fixtures";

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
