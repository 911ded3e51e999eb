import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { buffer } from "node:stream/consumers";
import { lichessGame } from "./fakeSites";
import { box, button, callApi, cards, group, headline, test } from "./fixtures";

const current = (page: Page) => group(page, "Moves").locator("[aria-current]");
const sheet = (page: Page) => page.getByRole("dialog", { name: "Share", exact: true });
/** The square at the top left, by the rank that is written on it. */
const topRank = (page: Page) => page.getByRole("dialog").locator(".coordinate").first();

/** Returns what the page put on the clipboard. */
async function copied(page: Page, what: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, `Copy ${what}`).click();
  await expect(sheet(page).getByRole("status")).toHaveText(new RegExp(`Copied the ${what}`, "i"));
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Decodes a saved picture, and returns the colour near one corner of a square in each of its frames. */
async function framesOf(page: Page, name: string, type: string, column: number, row: number) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const base64 = (await buffer(await download.createReadStream())).toString("base64");
  return page.evaluate(
    async ({ base64, type, column, row }) => {
      const decoder = new ImageDecoder({ type, data: Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)) });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const tones = [];
      for (let frameIndex = 0; frameIndex < (decoder.tracks.selectedTrack?.frameCount ?? 0); frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const size = image.displayWidth / 8;
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context?.drawImage(image, 3 - size * (column + 1), -3 - size * row);
        const [red = 0, green = 0, blue = 0] = context?.getImageData(0, 0, 1, 1).data ?? [];
        tones.push(blue > red ? "variation" : green > red ? "played" : "plain");
        image.close();
      }
      return tones;
    },
    { base64, type, column, row },
  );
}

for (const [size, screen] of Object.entries({
  desktop: { viewport: { width: 1366, height: 900 } },
  phone: {
    viewport: { width: 320, height: 640 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark" as const,
  },
}))
  test.describe(size, () => {
    test.use({ games: "tests/annotated.pgn", ...screen });

    test("send a link that opens at the same move in a fresh browser @chromium", async ({
      page,
      browser,
    }) => {
      await page.goto("/?until=2030");
      await page.getByRole("link", { name: "Replay Ann against Ben" }).click();
      await group(page, "Moves")
        .getByRole("button", { name: /Nf6!\?/ })
        .click();
      await button(page, "Turn the board").click();
      await button(page, "Share").click();
      const link = await copied(page, "Link");
      expect(link).not.toMatch(/until|game=|lesson|Qf3/);
      expect(await copied(page, "FEN")).toBe(
        "rnbqkb1r/pp1ppppp/5n2/2p5/4P3/2P5/PP1P1PPP/RNBQKBNR w KQkq - 1 3",
      );
      expect(await copied(page, "PGN")).toContain("A short lesson.");
      await expect(page.getByRole("link", { name: "Analyse on Lichess" })).toHaveAttribute(
        "href",
        "https://lichess.org/analysis/pgn/e4_c5_c3_Nf6_e5?color=black#4",
      );
      const { violations } = await new AxeBuilder({ page }).include(".share").analyze();
      expect(violations.map(({ id }) => id)).toEqual([]);
      expect(await sheet(page).evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);

      await callApi(page, "DELETE", "collections?name=annotated");
      expect(JSON.parse(await callApi(page, "GET", "collections")).collections).toEqual([]);
      const friend = await browser.newPage(screen);
      await friend.goto(link);
      await expect(current(friend)).toHaveText("Nf6");
      await expect(friend.getByRole("dialog")).toContainText(/Ann.*Ben.*1–0 · 2024-03-01.*Not played/);
      await expect(topRank(friend)).toHaveText("1");
      if (size === "desktop") {
        await button(friend, "Next move").click();
        await expect(friend).toHaveURL(/at=5.*#pgn=/);
        await friend.reload();
        await expect(current(friend)).toHaveText("3.e5");
        await button(friend, "Close").click();
        await expect(friend).not.toHaveURL(/pgn/);
        await friend.goto(link.slice(0, link.indexOf("+e5")));
        await expect(friend.getByRole("alert")).toContainText("cut short");
      }
      await friend.close();
    });
  });

test.describe("files", () => {
  test.use({ games: "tests/annotated.pgn" });

  test("the picture and the animations follow the variation that is shared @chromium", async ({ page }) => {
    await page.goto("/?pattern=pg6+Qh5");
    await cards(page, "In variations").click();
    await button(page, "Share").click();
    await page.keyboard.press("ArrowLeft");
    // The moves are 1.e4 e5 2.Qh5 Nc6 3.Bc4 g6 4.Qf3 Nf6, and the squares are g6, then h5.
    expect(await framesOf(page, "Save Picture", "image/png", 6, 2)).toEqual(["variation"]);
    const fromHere = ["plain", "plain", "variation", "plain"];
    expect(await framesOf(page, "Animate From here", "image/gif", 7, 3)).toEqual(fromHere);
    const earlier = ["plain", "plain", "plain", "played", "plain"];
    expect(await framesOf(page, "Animate All moves", "image/gif", 7, 3)).toEqual([...earlier, ...fromHere]);
    await page.keyboard.press("Escape");
    await expect(button(page, "Share")).toBeFocused();
    await expect(current(page)).toHaveText("3...g6!");
  });
});

test.describe("the example games", () => {
  test.use({ games: "../examples/classics.pgn" });

  test("cards describe their games, near misses come on request, and the replay keeps clicks and keys", async ({
    page,
  }) => {
    await page.goto("/");
    await box(page).fill("Nf3");
    await expect(headline(page)).toHaveText("14 games match");
    await expect(cards(page, "Matches").first()).toContainText(/\d+ moves · \w+/);
    await button(page, "Show near misses").click();
    await expect(cards(page, "Near misses").locator(".reasons")).toHaveCount(2);

    // Wherever the second click lands, on the backdrop or on the replay, it does nothing.
    await cards(page, "Matches").last().dblclick();
    await expect(current(page)).toBeVisible();
    await page.keyboard.press("Control+z");
    await button(page, "Close").dblclick();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(box(page)).toHaveValue("Nf3");

    await page.goto("/?where=count(q)%3D0&flip=1");
    await expect(cards(page, "Matches").first()).toBeVisible();
    await expect(page.getByText("Colours reversed")).toHaveCount(0);
  });
});

test("one's own game is shown from one's own side, and its site opens at the move", async ({
  page,
  lichess,
}) => {
  const game = lichessGame(1);
  lichess.state.games = [{ ...game, players: { white: game.players.black, black: game.players.white } }];
  await page.goto("/");
  const { id } = JSON.parse(await callApi(page, "POST", "syncs", { account: "lichess/lia" }));
  await expect.poll(async () => JSON.parse(await callApi(page, "GET", `jobs/${id}`)).state).toBe("done");
  await page.goto("/");
  // From Black's side, the first square has White's rook.
  await expect(cards(page, "Matches").locator("use").first()).toHaveAttribute("href", "#piece-wR");
  await cards(page, "Matches").click();
  await expect(topRank(page)).toHaveText("1");
  await button(page, "Previous move").click();
  await button(page, "Share").click();
  await expect(sheet(page).getByRole("link", { name: "Open on lichess.org" })).toHaveAttribute(
    "href",
    "https://lichess.org/game0001#2",
  );
});
