import { expect } from "@playwright/test";
import { button, callApi, cards, chooseFile, SCHOLAR, test } from "./fixtures";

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
  expect(await callApi(page, "POST", "search", { pattern: "" })).toContain("Таль");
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

test("a study is added by its address, and a refresh follows its edits", async ({ page, lichess }) => {
  await page.goto("/library");
  await page.getByLabel("Username").fill("https://lichess.org/study/AbCd1234/chapter2#3");
  await button(page, "Get games").click();
  await expect(cards(page, "Collections")).toHaveText([/^Openings.*2 games/]);
  const refresh = button(page, "Refresh lichess/study/AbCd1234");
  await refresh.click();
  await expect(page.getByText("Nothing new")).toBeVisible();
  expect(lichess.state.studiesSent).toBe(1);

  lichess.state.chapters = new Map([["chapter1", "1. e4"]]);
  await refresh.click();
  await expect(page.getByText("Updated 1 game, removed 1 game that Lichess no longer has")).toBeVisible();
  await expect(cards(page, "Collections")).toHaveText([/1 game/]);
});

test("a double tap on Remove removes nothing", async ({ page }) => {
  await page.goto("/library");
  await chooseFile(page, "club.pgn", SCHOLAR);
  await button(page, "Remove club").dblclick();
  await button(page, "Keep").click();
  await page.reload();
  await expect(cards(page, "Collections")).toHaveText([/club1 game/]);
});

test("each of many files keeps its row, and Find shows one line for them", async ({ page }) => {
  await page.goto("/");
  const files = Array.from({ length: 70 }, (_, at) => ({
    name: `${at}.pgn`,
    mimeType: "text/plain",
    buffer: Buffer.from(at % 5 === 0 ? "no games here" : `[White "P${at}"]\n\n${SCHOLAR}`),
  }));
  await page.locator("input[type=file]:visible").setInputFiles(files);
  await expect(page.getByText(/^14 files had problems/)).toBeVisible();
  await page.getByRole("link", { name: "See each file" }).click();
  const rows = cards(page, "Downloads and imports");
  await expect(rows.filter({ hasText: "Added 1 game" })).toHaveCount(56);
  await expect(rows.filter({ hasText: "holds no game" })).toHaveCount(14);
});

test("leaving the page during an upload needs confirmation @server", async ({ page }) => {
  const asksToConfirm = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.route("**/imports?*", () => undefined);
  await page.goto("/library");
  await chooseFile(page, "club.pgn", SCHOLAR);
  await expect.poll(asksToConfirm).toBe(true);
  await button(page, "Cancel").click();
  await expect.poll(asksToConfirm).toBe(false);
});

test("reading a file again in its alphabet replaces its garbled games and keeps the others", async ({
  page,
}) => {
  await page.goto("/");
  const latvian = `[White "B\xe7rzi\xf2\xf0, J\xe2nis"]\n\n${SCHOLAR}\n\n`;
  await chooseFile(page, "old.pgn", `[White "Ann"]\n\n1. d4 d5 *`);
  await expect(cards(page, "Matches")).toHaveText([/Ann/]);
  await page.goto("/library");
  await chooseFile(page, "old.pgn", Buffer.from(latvian, "latin1"));
  await expect(page.getByText(/^Read as .*, which gives B.rzi.., J.nis$/)).toBeVisible();
  await page.getByLabel("Encoding of old.pgn").selectOption("windows-1257");
  await button(page, "Read it again").click();
  await expect(page.getByText("Read as Baltic, which gives Bērziņš, Jānis")).toBeVisible();
  await expect(page.getByText("Updated 1 game")).toBeVisible();
  await page.goto("/");
  await expect(cards(page, "Matches")).toHaveCount(2);
  await expect(cards(page, "Matches").filter({ hasText: "Bērziņš" })).toHaveCount(1);
});

test("a failing site gets a next step, and the collection's row says what is missing", async ({
  page,
  chessCom,
}) => {
  chessCom.state.isDown = true;
  await page.goto("/library");
  await page.getByLabel("Username").fill("ann");
  await button(page, "Get games").click();
  await expect(page.getByRole("alert")).toContainText("chess.com is having trouble");

  chessCom.state.isDown = false;
  await button(page, "Try again").click();
  await expect(cards(page, "Collections")).toHaveText([/1 game.*Partial: still downloading/]);
  chessCom.state.isDown = true;
  chessCom.server.closeAllConnections();
  await expect(cards(page, "Collections")).toHaveText([/Partial: the last download failed/]);

  await page.goto("/");
  await expect(page.getByText("chess.com/ann is not all here.")).toBeVisible();
  await page.getByRole("link", { name: "See the downloads" }).click();
  await expect(button(page, "Refresh chess.com/ann")).toBeVisible();
});
