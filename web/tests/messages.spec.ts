// Messages are in the app's words, stand where their cause is, and offer only what can work.
import { expect, type Page } from "@playwright/test";
import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { button, cards, chooseFile, headline, SCHOLAR, test } from "./fixtures";

test.use({ games: "../examples/classics.pgn" });

const alert = (page: Page) => page.getByRole("alert");

async function askFor(page: Page, account: string) {
  await page.getByLabel("Username").fill(account);
  await button(page, "Get games").click();
}

test("a link that cannot work says why, and offers no second try", async ({ page }) => {
  await page.goto("/?in=gone");
  await expect(alert(page)).toContainText("There is no collection named 'gone'");
  await expect(button(page, "Try again")).toHaveCount(0);
  await button(page, "Drop Collection: gone").click();
  await expect(headline(page)).toHaveText("16 games");
  await page.goto("/?with=nonsense");
  await expect(alert(page)).toHaveText("Motifs: 'nonsense' is not a motif that this library knows");
  await page.goto("/?pattern=https://lichess.org/AbCd1234");
  await expect(alert(page)).toContainText("paste it into the box");
});

test("downloads and imports are reported in the app's words", async ({ page, lichess, chessCom }) => {
  lichess.state.games = [];
  chessCom.state.isDown = true;
  await page.goto("/");
  await button(page, "Add games").click();
  const tasks = cards(page, "Downloads and imports");
  await askFor(page, "lichess.org/@/lia");
  await expect(tasks.first()).toContainText("This account has no games");
  await askFor(page, "no such name");
  await expect(tasks.first()).toContainText("has no username");
  await askFor(page, "lichess.org/study/Gone1234");
  await expect(tasks.first()).toContainText("the address may be wrong");
  await expect(button(page, "Try again")).toHaveCount(0);
  await askFor(page, "ann");
  await expect(alert(page).first()).toHaveText("Cannot download chess.com/ann: chess.com is having trouble");
  await expect(button(page, "Try again")).toHaveCount(1);

  await chooseFile(page, "old.pgn", Buffer.from(`[White "B\xe7rzi\xf2\xf0"]\n\n${SCHOLAR}\n`, "latin1"));
  await expect(tasks.first()).toContainText("if that is wrong, choose its alphabet under “Do names come out");
});

test.describe("on a server", () => {
  test.use({ flags: "--max-upload 1" });

  test("a file that is too large and a damaged library get no command and no second try @server", async ({
    page,
    server,
  }) => {
    await page.goto("/library");
    await chooseFile(page, "large.pgn", Buffer.alloc(1_100_000, " "));
    await expect(alert(page)).toHaveText("That is too large: this site takes up to 1.0 MB.");
    await expect(button(page, "Try again")).toHaveCount(0);

    await server.stop();
    for (const file of readdirSync(server.library, { recursive: true, encoding: "utf8" }))
      if (file.endsWith(".seg")) truncateSync(join(server.library, file), 100);
    await server.start();
    await page.goto("/?pattern=Pe4");
    await expect(alert(page)).toContainText("Whoever runs Dejaboard can save the other games");
    await expect(button(page, "Try again")).toHaveCount(0);
  });
});

test.describe("in public", () => {
  test.use({ flags: "--public", token: "sesame" });

  test("a visitor is told of an account that has no games, or is not here @server", async ({
    page,
    lichess,
  }) => {
    lichess.state.games = [];
    await page.goto("/?in=chess.com/ann");
    await expect(alert(page)).toContainText("“Add games” fetches them");
    await page.goto("/");
    await askFor(page, "lichess.org/@/lia");
    await expect(cards(page, "Downloads and imports")).toHaveText([/This account has no games/]);
    await expect(headline(page)).toHaveText("16 games");
  });
});
