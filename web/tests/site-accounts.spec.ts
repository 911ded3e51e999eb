// The static site downloads accounts itself.
import { expect, type Page } from "@playwright/test";
import { lichessGame } from "./fakeSites";
import { button, cards, headline, newTab, test } from "./fixtures";

async function askForLia(page: Page) {
  await page.getByLabel("Site").selectOption("lichess");
  await page.getByLabel("Username").fill("Lia");
  await button(page, "Get games").click();
}

test("Lichess games can be searched as they arrive, and a refresh asks only for new ones", async ({
  page,
  lichess,
}) => {
  lichess.state.stallsAt = "game0003";
  await page.goto("/");
  await askForLia(page);
  await expect(cards(page, "Matches")).toHaveText([/Rival5/, /Rival4/]);
  await expect(page.getByText("lichess/lia is not all here.")).toBeVisible();
  lichess.release();
  await expect(headline(page)).toHaveText("5 games");
  await expect(button(page, "Cancel")).toHaveCount(0);

  lichess.state.games.push(lichessGame(6));
  lichess.requests.length = 0;
  await page.goto("/library");
  await button(page, "Refresh lichess/lia").click();
  await expect(cards(page, "Collections")).toHaveText([/6 games/]);
  expect(lichess.requests[0].query.get("since")).toBe(String(lichessGame(5).createdAt + 1));
});

test("a download goes on from where its closed tab left it", async ({ page, baseURL, lichess }) => {
  lichess.state.stallsAt = "game0003";
  await page.goto("/library");
  const other = await newTab(page, baseURL, "/library");
  await askForLia(other);
  await expect(cards(other, "Collections")).toHaveText([/2 games/]);
  lichess.state.stallsAt = "";
  await other.close();
  await expect(page.getByText("Added 5 games")).toBeVisible();
  await expect(cards(page, "Collections")).toHaveText([/^lichess.lia5 games[^P]*$/]);
  expect(lichess.requests.map(({ query }) => query.get("until"))).toContain(
    String(lichessGame(4).createdAt + 1),
  );
});

test("a later visit fetches what is new, with no preflight for chess.com", async ({ page, chessCom }) => {
  chessCom.release();
  await page.goto("/library");
  await page.getByLabel("Username").fill("Ann");
  await button(page, "Get games").click();
  await expect(page.getByText("Added 2 games")).toBeVisible();
  await page.addInitScript(() => {
    const now = Date.now;
    Date.now = () => now() + 2 * 3_600_000;
  });
  await page.reload();
  await expect(page.getByText("Nothing new")).toBeVisible();
  expect(chessCom.requests.filter((request) => !request.startsWith("GET "))).toEqual([]);
});

test("a 429 is waited out, even if the page may not read it", async ({ page, lichess }) => {
  lichess.state.faults = [
    (response) => response.writeHead(429).end("{}"),
    (response) => {
      response.removeHeader("Access-Control-Allow-Origin");
      response.writeHead(429).end("<html>");
    },
  ];
  await page.goto("/library");
  await askForLia(page);
  await expect(page.getByText("Added 5 games")).toBeVisible();
  expect(lichess.state.faults).toEqual([]);
});

test("the pause that a site has asked for holds for the next download", async ({ page, lichess }) => {
  await page.goto("/library");
  await page.evaluate(() =>
    localStorage.setItem("dejaboard-pause lichess", JSON.stringify([Date.now(), Date.now() + 240_000])),
  );
  await askForLia(page);
  await expect(page.getByText(/^Lichess is too busy.*trying again in/)).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled: nothing added")).toBeVisible();
  expect(lichess.requests).toEqual([]);
});

test("a login fetches one's own games with its token, until it is revoked", async ({ page, lichess }) => {
  await page.goto("/");
  await button(page, "Log in with Lichess").click();
  await expect(page.getByText("Added 5 games")).toBeVisible();
  await expect(page).toHaveURL(/library\/$/);
  expect(new Set(lichess.requests.map(({ token }) => token))).toEqual(new Set(["lio_secret"]));
  await button(page, "Log out").click();
  await expect.poll(() => lichess.state.tokens.size).toBe(0);

  await button(page, "Log in with Lichess").click();
  await expect(page.getByText("Nothing new")).toBeVisible();
  lichess.state.tokens.clear();
  lichess.state.games.push(lichessGame(6));
  await button(page, "Refresh lichess/lia").click();
  await expect(cards(page, "Collections")).toHaveText([/6 games/]);
  await expect(button(page, "Log in with Lichess")).toBeVisible();
});

test("a login that this tab did not begin is refused", async ({ page, lichess }) => {
  await page.goto("/library");
  await page.evaluate(() =>
    sessionStorage.setItem("dejaboard /club/chess/ lichess", '["verifier", "expected"]'),
  );
  await page.goto("/library/?code=liu_code&state=forged");
  await expect(page.getByRole("alert")).toContainText("The login with Lichess did not work");
  expect(lichess.state.tokens.size).toBe(0);
});
