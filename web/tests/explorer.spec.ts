import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { box, button, cards, group, headline, square, test } from "./fixtures";

test.use({ games: "tests/repertoire.pgn" });

const rows = (page: Page) => page.getByRole("table", { name: "Next moves" }).locator("tbody tr");
const cells = (page: Page, row: number) => rows(page).nth(row).locator("th, td");
const piece = (page: Page, on: string) => square(page, on).locator("[data-piece]");
const current = (page: Page) => page.getByRole("list", { name: "Moves so far" }).locator("[aria-current]");
const corner = (page: Page) => page.locator("[data-square]").first();

async function drag(page: Page, from: string, to: string) {
  await piece(page, from).dragTo(square(page, to));
}

async function click(page: Page, ...squares: string[]) {
  for (const name of squares) await square(page, name).click();
}

/** White's moves are taken from the opponent's games, and Black's are made on the board. */
const NAJDORF = [
  ["e4", "c7", "c5"],
  ["Nf3", "d7", "d6"],
  ["d4", "c5", "d4"],
  ["Nxd4", "g8", "f6"],
  ["Nc3", "a7", "a6"],
  ["Be2", "e7", "e5"],
  ["Nb3", "f8", "e7"],
  ["O-O", "e8", "g8"],
  ["Be3", "c8", "e6"],
  ["Qd2", "b8", "d7"],
];

const DEVICES = {
  desktop: { colorScheme: "light" },
  phone: { colorScheme: "dark", viewport: { width: 320, height: 700 }, hasTouch: true },
} as const;

for (const [device, options] of Object.entries(DEVICES)) {
  test.describe(`on a ${device}`, () => {
    test.use(options);

    test("Black prepares ten moves against an opponent's 1.e4 @chromium", async ({ page }) => {
      await page.goto("/");
      await button(page, "Start").evaluate((start) => start.scrollIntoView());
      await button(page, "Start").click();
      await expect(rows(page).nth(1)).toBeInViewport();
      await expect(corner(page)).toBeInViewport({ ratio: 0.9 });
      await expect(group(page, "Options")).not.toContainText("Either");
      await page.getByRole("combobox", { name: "Repertoire of" }).fill("riv");
      await page.getByRole("option", { name: /^Rival/ }).click();
      await expect(page.getByText("are counted together")).toBeVisible();
      await button(page, "As White").click();
      await expect(page.getByText("are counted together")).toHaveCount(0);
      await expect(cells(page, 0)).toHaveText(["e4", "2", "75%", "2050", "2024-02-03"]);
      await expect(page.getByRole("columnheader", { name: "Score for Rival" })).toBeVisible();
      await button(page, "Other side").click();
      await expect(corner(page)).toHaveAttribute("data-square", "h1");

      for (const [white, from, to] of NAJDORF) {
        const move = page.getByRole("button", { name: new RegExp(`^${white},`) });
        if (white === "d4") await move.evaluate((row) => row.scrollIntoView());
        await move.click();
        await expect(current(page)).toContainText(white);
        await expect(corner(page)).toBeInViewport({ ratio: 0.9 });
        if (device === "desktop") await drag(page, from, to);
        else for (const name of [from, to]) await square(page, name).tap();
        await expect(piece(page, from)).toHaveCount(0);
      }
      await expect(current(page)).toHaveText("Nbd7");
      await expect(piece(page, "f8")).toHaveAttribute("data-piece", "r");
      await expect(page.locator(".opening-name")).toContainText("Najdorf");
      await expect(cells(page, 0)).toHaveText(["a4", "1", "100%", "1950", "2023-05-01"]);
      await expect(cards(page, "Matches")).toHaveText([/Rival.*Ann/]);
      await expect(page.locator(".mark-empty, .static-board")).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);

      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    });
  });
}

test("legal moves that no game played can be made, and the address keeps the line", async ({ page }) => {
  await page.goto("/?pattern=1.e4+a6+2.e5+d5&player=Rival&color=black");
  await expect(current(page)).toHaveText("d5");
  await expect(corner(page)).toHaveAttribute("data-square", "h1");
  await click(page, "e5");
  await expect(page.locator(".target")).toHaveCount(2);
  await click(page, "e3", "e5", "d6");
  await expect(current(page)).toHaveText("3.exd6");
  await expect(piece(page, "d5")).toHaveCount(0);
  await click(page, "h7", "h6");
  await expect(current(page)).toHaveText("h6");
  await click(page, "d6", "c7");
  await expect(current(page)).toHaveText("4.dxc7");
  await click(page, "h6", "h5");
  await expect(current(page)).toHaveText("h5");
  await click(page, "c7", "b8");
  await expect(group(page, "Promote to").getByRole("button")).toHaveCount(4);
  await button(page, "White knight").click();
  await expect(current(page)).toHaveText("5.cxb8=N");
  await expect(headline(page)).toHaveText("No such game reached this position");

  await page.keyboard.press("ArrowLeft");
  await expect(current(page)).toHaveText("h5");
  await button(page, "Back").click();
  await page.reload();
  await expect(current(page)).toHaveText("4.dxc7");
  await button(page, "Forward").click();
  await expect(current(page)).toHaveText("h5");
  await page.keyboard.press("ArrowRight");
  await expect(piece(page, "b8")).toHaveAttribute("data-piece", "N");
  await page.keyboard.press("Home");
  await expect(current(page)).toHaveCount(0);
  await page.keyboard.press("End");
  await expect(current(page)).toHaveText("5.cxb8=N");

  // Another move replaces the rest of the line. The keyboard's cursor starts on e2.
  await button(page, "First position").click();
  await page.getByRole("application", { name: "Board" }).focus();
  for (const key of ["Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("list", { name: "Moves so far" })).toHaveText("1.e3");
});

test("a dragged move leads on to the next, and the board can become a pattern again", async ({ page }) => {
  await page.goto("/");
  await button(page, "Start").click();
  await expect(rows(page)).toHaveCount(3);
  await drag(page, "e2", "e4");
  await button(page, "...c5, 2 games").click();
  await expect(rows(page)).toHaveText([/^Nf3/]);
  await click(page, "e1", "e2");
  await expect(headline(page)).toHaveText("No game reached this position");
  await expect(cards(page, "Near misses")).toHaveCount(0);
  await button(page, "Show near misses").click();
  await expect(cards(page, "Near misses").first()).toContainText("Rival");
  await button(page, "Back").click();
  await expect(rows(page)).toHaveText([/^Nf3/]);

  // A replay hands its moves to the explorer.
  await cards(page, "Matches").first().click();
  await page.getByRole("dialog").getByRole("button", { name: /Nf3/ }).click();
  await button(page, "Search from this position").click();
  await expect(page.getByRole("list", { name: "Moves so far" })).toHaveText("1.e4c52.Nf3");
  await expect(rows(page)).toHaveText([/^\.\.\.d6/]);
  await button(page, "Back").click();
  await expect(rows(page)).toHaveText([/^Nf3/]);

  await button(page, "Edit board").click();
  await click(page, "d2", "d5");
  await expect(piece(page, "d2")).toHaveAttribute("data-piece", "-");
  await button(page, "Explore").click();
  await expect(button(page, "Edit board")).toBeVisible();
  await click(page, "g8", "f6");
  await expect(current(page)).toHaveText("1...Nf6");
  await expect(button(page, "Either colour")).toBeVisible();

  await button(page, "Edit board").click();
  await square(page, "d5").click({ button: "right" });
  await expect(box(page)).toHaveValue(/--p\?----/);
  await expect(button(page, "Explore")).toHaveCount(0);

  await page.setViewportSize({ width: 1366, height: 600 });
  await page.goto("/?pattern=1.d4");
  await expect(rows(page)).toHaveCount(2);
  await expect(page.locator(".score-line")).toHaveText(/lost 1\. 3 games have no result\.$/);
  const name = cards(page, "Matches").getByText("Vachier-Lagrave, Maxime");
  expect(await name.evaluate((text) => text.scrollWidth <= text.clientWidth)).toBe(true);
  await button(page, "Filters").click();
  await expect(button(page, "Reset")).toBeInViewport();

  // More games reach the board after 2.c4, but more chose 2.Nf3 here.
  await page.goto("/?pattern=1.d4+e6");
  await expect(rows(page)).toHaveText([/^Nf32/, /^c43 1 here/]);

  await page.goto("/?pattern=rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPPKPPP/RNBQ1BNR+b");
  await expect(cards(page, "Near misses").first()).toBeVisible();
});
