import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { button, cards, deliver, headline, test } from "./fixtures";
import { PROGRAM } from "./staticHost";

test.use({ games: "../examples/classics.pgn" });

const OPERA_MATE = "1n1Rkb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2K5";
const KINGS = "8/8/2k5/8/8/5K2/8/8";

const draw = (boards: string[], side = "white") =>
  execFileSync(PROGRAM, ["convert", "--to", "png", "--side", side], { input: boards.join("\n") });

/** `margin` is cropped from each side. */
function deliverPicture(page: Page, how: "drop" | "paste", png: Buffer, margin = 0) {
  return page.locator("footer").evaluate(
    async (footer, { how, base64, margin }) => {
      const whole = await createImageBitmap(
        new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]),
      );
      const canvas = new OffscreenCanvas(whole.width - 2 * margin, whole.height - 2 * margin);
      canvas.getContext("2d")?.drawImage(whole, -margin, -margin);
      const transfer = new DataTransfer();
      transfer.items.add(new File([await canvas.convertToBlob()], "image.png", { type: "image/png" }));
      const event = new Event(how, { bubbles: true, cancelable: true });
      footer.dispatchEvent(Object.assign(event, { dataTransfer: transfer, clipboardData: transfer }));
    },
    { how, base64: png.toString("base64"), margin },
  );
}

const dialog = (page: Page) => page.getByRole("dialog", { name: "The board in your picture" });
const reading = (page: Page, fen: string) =>
  page.getByRole("img", { name: `As it was read: ${fen}`, exact: true });

test("a pasted picture finds its game, and Convert takes one of several boards", async ({ page }) => {
  await page.goto("/");
  await deliverPicture(page, "paste", draw([OPERA_MATE], "black"));
  await expect(reading(page, OPERA_MATE)).toBeVisible();
  await expect(dialog(page).getByRole("status")).toContainText("Black is at the bottom.");
  await button(page, "Find this position").click();
  await expect(headline(page)).toHaveText("1 game matches");
  await expect(page.locator("#results")).toContainText("Morphy");

  // Without its coordinates, this board could be either way up.
  await deliver(page, "paste", `[White "Lone"]\n[FEN "${KINGS} w - - 0 1"]\n\n1. Ke4 *\n`);
  await expect(page.getByText("Added 1 game")).toBeVisible();
  await deliverPicture(page, "paste", draw([KINGS], "black"), 44);
  await expect(dialog(page).getByRole("status")).toContainText("White is probably at the bottom.");
  await button(page, "Find this position").click();
  await expect(page.locator("#results")).toContainText("Lone");
  await expect(headline(page)).toHaveText("1 game matches");

  await deliver(page, "drop", { "broken.png": "pixels" });
  await expect(dialog(page).getByRole("alert")).toContainText("cannot open broken.png");
  await button(page, "Close").click();

  await page.goto("/convert");
  await deliverPicture(page, "drop", draw([OPERA_MATE, KINGS]));
  await button(page, "Board 2").click();
  await expect(reading(page, KINGS)).toBeVisible();
  await button(page, "Turn round").click();
  await expect(reading(page, "8/8/2K5/8/8/5k2/8/8")).toBeVisible();
  await button(page, "Use this board").click();
  await expect(page.getByLabel("FEN", { exact: true })).toHaveValue("8/8/2K5/8/8/5k2/8/8");
});

test("on a phone, corners can be dragged and a wrong square still finds the game @chromium", async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/");
  const choose = async (buffer: Buffer) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Read a picture").click(),
    ]);
    await chooser.setFiles({ name: "photo.png", mimeType: "image/png", buffer });
  };
  await choose(await page.screenshot({ clip: { x: 0, y: 0, width: 360, height: 120 } }));
  await expect(dialog(page).getByRole("alert")).toContainText("No board was found");
  await expect(button(page, "Find this position")).toBeDisabled();
  await button(page, "Close").click();

  const misprinted = OPERA_MATE.replace("4q3", "4b3");
  await choose(draw([misprinted]));
  await expect(reading(page, misprinted)).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).include("dialog").analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  const corner = page.getByRole("button", { name: "Top left corner" });
  const { x = 0, y = 0, width = 0 } = (await corner.boundingBox()) ?? {};
  const dragBy = async (distance: number) => {
    await corner.hover();
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + distance, y + width / 2 + distance, { steps: 3 });
    await page.mouse.up();
  };
  await dragBy(170);
  await expect(dialog(page).getByRole("alert")).toContainText("without crossing");
  await dragBy(50);
  await expect(dialog(page).getByRole("alert")).toHaveCount(0);
  await expect(reading(page, misprinted)).toHaveCount(0);
  await dragBy(0);
  await expect(reading(page, misprinted)).toBeVisible();

  await button(page, "Find this position").click();
  await expect(headline(page)).toHaveText("No game matches exactly");
  await expect(cards(page, "Near misses").first()).toContainText("Morphy");
  await expect(headline(page)).toBeInViewport();
});
