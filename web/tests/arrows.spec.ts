// What an arrow on a drawn board asks for.
import { expect, type Page } from "@playwright/test";
import type { Squares } from "../src/board/squares";
import { arrowChanges } from "../src/find/story/arrows";
import { box, button, callApi, chips, square, test } from "./fixtures";

test.use({ games: "tests/arrows.pgn" });

const listOf = (squares: Squares) =>
  Object.entries(squares)
    .map(([name, symbol]) => symbol + name)
    .join(" ");

/** The search after these arrows, such as "e5d6", are drawn one after another. "d6" is a double tap. */
function searchAfter(pieces: string, arrows: string) {
  const search = { pattern: pieces, move: "", where: [] as string[] };
  for (const arrow of arrows.split(" ")) {
    const terms = search.pattern.split(" ").filter(Boolean);
    const squares = Object.fromEntries(terms.map((term) => [term.slice(-2), term.slice(0, -2)]));
    const pattern = { squares, zones: [], isWhole: false, textFor: listOf };
    const drawn = { from: arrow.slice(0, -2) || undefined, to: arrow.slice(-2) };
    Object.assign(search, arrowChanges({ pattern, moveText: search.move, conditions: search.where }, drawn));
  }
  return search;
}

/** The pieces, the arrows, and the move of arrows.pgn that is meant, if it has one. */
const DRAWINGS = [
  // Captures
  ["Qd1 qd2", "d1d2", "8.Qxd2"],
  ["Qd1 rd2", "d1d2"],
  ["qd2", "d1d2", "8.Qxd2"],
  ["rd8", "d2d8", "10.Qxd8+"],
  ["Nb8", "a8b8", "5...Rxb8"],
  ["pc7", "c7", "4.dxc7"],
  ["Od2 rd8", "d2d8", "10.Qxd8+"],
  ["Pd6", "d6c7", "4.dxc7"],
  ["Qd8 kg8", "d8g8", "10.Qxd8+"],
  // The piece is drawn where it landed, or at both ends.
  ["Nf3", "g1f3", "6.Nf3"],
  ["Qd8", "d2d8", "10.Qxd8+"],
  ["Ng1 Nf3", "g1f3", "6.Nf3"],
  ["Nf3", "e2f3 g1f3", "6.Nf3"],
  // Promotions
  ["Pc7", "c7b8", "5.cxb8=N"],
  ["Pc7 nb8", "c7b8", "5.cxb8=N"],
  ["Pc7 Nb8", "c7b8", "5.cxb8=N"],
  ["Pc7 Qb8", "c7b8"],
  ["Nb8", "c7b8", "5.cxb8=N"],
  ["Pb8", "c7b8", "5.cxb8=N"],
  ["pg2 Rf1", "g2f1", "16...gxf1=Q"],
  ["qf1", "g2f1", "16...gxf1=Q"],
  // En passant
  ["Pe5 pd5", "e5d6", "3.exd6"],
  ["Pe5 pd5", "e5d5", "3.exd6"],
  ["Pe5", "e5d6", "3.exd6"],
  ["pd5", "e5d6", "3.exd6"],
  // Castling
  ["Ke1 Rh1", "e1g1", "9.O-O"],
  ["Ke1 Rh1", "e1h1", "9.O-O"],
  ["Ke1 Rh1", "h1e1", "9.O-O"],
  ["Ke1 Rh1", "e1g1 h1f1", "9.O-O"],
  ["Ke1 Rh1 Ra1", "e1c1"],
  ["Rh1", "e1g1", "9.O-O"],
  ["Rh1", "e1h1", "9.O-O"],
  ["Kg1 Rh1", "e1g1", "9.O-O"],
  ["Kg1 Rh1", "h1f1", "9.O-O"],
  ["kg8 rf8", "e8g8", "8...O-O"],
  // The arrow after a capture
  ["Qd1 qd2 ke8 rh8", "d1d2 e8g8", "8...O-O"],
  ["Qd2 rd8 be7", "d2d8 e7d8", "10...Bxd8"],
  ["be7 Qd8 Ph2", "e7d8 h2h4", "11.h4"],
];

test("each way to draw a move finds that move, and no other", async ({ page }) => {
  await page.goto("/library");
  const found = [];
  for (const [pieces, arrows] of DRAWINGS) {
    const { hits } = JSON.parse(await callApi(page, "POST", "search", searchAfter(pieces, arrows)));
    found.push([pieces, arrows, ...hits.map(({ move }: { move: string }) => move)]);
  }
  expect(found).toEqual(DRAWINGS);
});

async function draw(page: Page, from: string, to: string) {
  await button(page, "Draw the move").click();
  await square(page, from).click();
  await square(page, to).click();
}

test("a drawn victim and a promotion can be changed, and Clear drops the victim", async ({ page }) => {
  await page.goto("/?pattern=Pc7+nb8+rd8&where=count(P)>1");
  await expect(square(page, "c7").locator("use")).toBeVisible();
  await button(page, "What happened?").click();
  await draw(page, "c7", "b8");
  await expect(chips(page)).toContainText(["Takes a black knight"]);
  await page.getByLabel("Promotion", { exact: true }).selectOption("To a knight");
  await expect(box(page)).toHaveValue("Nb8 rd8");
  // As the manual says, each arrow needs a click on the button.
  await expect(button(page, "Draw the move")).toHaveAttribute("aria-pressed", "false");

  await draw(page, "d2", "d8");
  await expect(chips(page)).toContainText(["Takes a black rook"]);
  await button(page, "No, it moved there").click();
  await expect(page.getByLabel("Move", { exact: true })).toHaveValue("Rd2d8");
  await button(page, "Capture").click();
  await button(page, "No, it was taken").click();
  await expect(box(page)).toHaveValue("Od8 Nb8");
  await button(page, "Clear").click();
  await expect(chips(page)).toHaveText([/count\(P\)>1/]);
});
