import { expect, type Locator, type Page } from "@playwright/test";
import { box, button, cards, chips, group, headline, square, test } from "./fixtures";

// The server offers `changes` with each chip, piece of advice, next move and answer. The app only applies them.

test.use({ games: "../examples/classics.pgn" });

const parameter = (page: Page, name: string) => new URL(page.url()).searchParams.getAll(name);

/** Records the body of each search that the page sends. */
function recordSearches(page: Page) {
  const searches: Record<string, unknown>[] = [];
  page.on("request", (request) => request.url().endsWith("/search") && searches.push(request.postDataJSON()));
  return searches;
}

/** Clicks a button that shows a number of games, and checks that so many then match. */
async function expectPromisedCount(page: Page, choice: Locator) {
  const games = Number.parseInt(await choice.locator(".quiet").innerText());
  const before = page.url();
  await choice.click();
  await expect(page).not.toHaveURL(before);
  await expect(page.locator("#results")).toHaveAttribute("aria-busy", "false");
  await expect(headline(page)).toHaveText(new RegExp(`^${games} games?`));
}

test("each clue has a chip, which drops that clue alone", async ({ page }) => {
  await page.goto("/?pattern=Pe4&with=fork,greek-gift&where=[Qq]&where=[Rr]&player=morphy");
  await expect(chips(page)).toHaveCount(5);
  await button(page, "Drop Greek gift").click();
  await button(page, "Drop Condition: [Qq]").click();
  await expect(chips(page)).toHaveCount(3);
  expect(["pattern", "with", "where", "player"].map((name) => parameter(page, name))).toEqual([
    ["Pe4"],
    ["fork"],
    ["[Rr]"],
    ["morphy"],
  ]);
  await page.goBack();
  await expect(chips(page)).toHaveCount(4);
});

test("the chips of an earlier search do nothing until the new one has answered @server", async ({ page }) => {
  await page.goto("/?pattern=Pe4&with=fork&with=greek-gift");
  await expect(chips(page)).toHaveCount(2);
  await page.route("**/search", () => undefined);
  await button(page, "Drop Greek gift").click();
  await button(page, "Drop Fork").click({ force: true });
  expect(parameter(page, "with")).toEqual(["fork"]);
});

test("a rejected search offers to drop the field that it names", async ({ page }) => {
  await page.goto("/?pattern=Nd7+kb8+rc8&until=soon");
  await expect(page.getByRole("alert")).toContainText("'soon' is not a date");
  await button(page, "Drop Until: soon").click();
  await expect(cards(page, "Matches")).toHaveText([/Morphy/]);
});

test("advice takes a piece off the board, and Undo puts it back", async ({ page }) => {
  await page.goto("/?pattern=Nd7+kb8+rc8+Kh4");
  await expectPromisedCount(
    page,
    group(page, "Clues to drop").getByRole("button", { name: /white king on h4/ }),
  );
  await expect(square(page, "h4").locator("[data-piece]")).toHaveCount(0);
  await expect(square(page, "d7").locator("[data-piece=N]")).toBeVisible();
  await button(page, "Undo").click();
  await expect(box(page)).toHaveValue("Nd7 kb8 rc8 Kh4");
});

test("a next move adds a condition beside the user's own, and keeps the games in which it follows", async ({
  page,
}) => {
  await page.goto("/?pattern=Pe4&where=[Qq]");
  await button(page, "34 more").click();
  // In one of the games, ...e5 follows a later match and not the first.
  await expectPromisedCount(page, button(page, "...e5, 7 games"));
  await expect(chips(page)).toHaveCount(2);
  await button(page, "What happened?").click();
  await expect(page.getByLabel("Condition", { exact: true })).toHaveValue("[Qq]");
  await page.getByLabel("Condition 2").fill("[Rr]");
  expect(parameter(page, "where")).toEqual(["[Qq]", "[Rr]"]);

  // A move that the search already asks for cannot be added again.
  await page.goto("/?pattern=Ke1");
  await page.getByRole("button", { name: /^e4,/ }).click();
  await expect(group(page, "Played next")).toContainText("e4");
  await expect(group(page, "Played next").getByRole("button")).toHaveCount(0);
});

test("an answer to a question finds the games that it counted", async ({ page }) => {
  await page.goto("/?pattern=Pe4");
  await expectPromisedCount(page, group(page, "A question").getByRole("button").first());
  await expect(chips(page)).toHaveCount(1);
});

test("near misses come with the one search, and have more pages @server", async ({ page }) => {
  const searches = recordSearches(page);
  await page.goto("/?pattern=Pe4+ke8+Kh4");
  await expect(cards(page, "Near misses")).toHaveCount(12);
  expect(searches).toHaveLength(1);
  await button(page, "Show more").click();
  await expect(cards(page, "Near misses")).toHaveCount(16);
});

test("searching from a position drops every condition, and keeps the filters", async ({ page }) => {
  await page.goto("/?pattern=Nd7+kb8&where=[Rr]&where=[Pp]&mate=1&player=morphy");
  await cards(page, "Matches").click();
  await button(page, "Search from this position").click();
  await expect(chips(page)).toHaveText([/^Player: morphy/]);
  await expect(cards(page, "Matches")).toHaveCount(1);
});

test("the user says which colour was theirs, and drawing more does not change it @server @chromium", async ({
  page,
}) => {
  const searches = recordSearches(page);
  // Morphy had White, and his knight is drawn as a black one.
  await page.goto("/?pattern=nd2+Kb1+Rc1&player=morphy&mine=1&side=black");
  await expect(cards(page, "Matches")).toHaveText([/Morphy.*Colours reversed/]);
  expect(["whose", "by"].map((name) => parameter(page, name))).toEqual([["mine"], ["black"]]);
  await button(page, "From Black’s side").click();
  await box(page).fill("nd2 Kb1 Rc1 Pb2");
  await expect
    .poll(() => searches.at(-1))
    .toMatchObject({ pattern: "nd2 Kb1 Rc1 Pb2", side: "mine", by: "black" });

  await button(page, "What happened?").click();
  await button(page, "Drawn as White").click();
  await expect(headline(page)).toHaveText("No game matches exactly");
  await button(page, "Drop Played by morphy").click();
  await expect(page.getByRole("switch")).not.toBeChecked();
});

test("a rate-limited search is repeated no sooner than the server asks @server", async ({ page }) => {
  await page.clock.install();
  const searches = recordSearches(page);
  const json = { code: "busy", message: "Slow down", field: null, parts: [{ text: "Slow down" }] };
  await page.route("**/search", (route) =>
    route.fulfill({ status: 429, headers: { "Retry-After": "600" }, json }),
  );
  await page.goto("/?pattern=Nd7+kb8+rc8");
  await expect(page.getByRole("alert")).toContainText("Slow down");
  await page.clock.runFor("05:00");
  await page.unrouteAll();
  expect(searches).toHaveLength(1);
  await page.clock.runFor("05:01");
  await expect(cards(page, "Matches")).toHaveText([/Morphy/]);
  expect(searches).toHaveLength(2);
});

test("Clear, or another position in the box, drops the condition of a chosen next move", async ({ page }) => {
  await page.goto("/?pattern=Pe4");
  await group(page, "Played next")
    .getByRole("button", { name: /^\.\.\.e5,/ })
    .click();
  await expect(chips(page)).toHaveText([/Played next: \.\.\.e5/]);
  await button(page, "Clear").click();
  await expect(headline(page)).toHaveText("16 games");
  expect(new URL(page.url()).search).toBe("");

  await button(page, "Undo").click();
  await expect(chips(page)).toHaveCount(1);
  await box(page).fill("Nd7 kb8 rc8");
  await expect(cards(page, "Matches")).toHaveText([/Morphy/]);
});
