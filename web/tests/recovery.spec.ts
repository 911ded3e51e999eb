// Cancelling, and what the open page does when a public site loses a visitor's account.
import { expect, type Page } from "@playwright/test";
import { readdirSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import {
  askForDownload,
  box,
  button,
  cards,
  chooseFile,
  downloaded,
  headline,
  SCHOLAR,
  test,
} from "./fixtures";

async function askForAnn(page: Page, path: string) {
  await page.goto(path);
  await page.getByLabel("Username").fill("Ann");
  await button(page, "Get games").click();
}

async function downloadAllOfAnn(page: Page) {
  await askForAnn(page, "/");
  await expect(headline(page)).toHaveText("2 games");
  await expect(button(page, "Cancel")).toHaveCount(0);
}

async function downloadsOnServer(page: Page) {
  const metrics = await page.request.get("/metrics", { headers: { authorization: "Bearer sesame" } });
  return /^dejaboard_downloads (\d+)$/m.exec(await metrics.text())?.[1];
}

test("a Cancel that comes after an upload was imported says so", async ({ page }) => {
  // The server gets the file, but its answer never reaches the page.
  await page.route("**/imports?*", (route) => void route.fetch({ postData: SCHOLAR }));
  await page.goto("/library");
  await chooseFile(page, "club.pgn", SCHOLAR);
  await expect.poll(async () => (await page.request.get("/api/v1/jobs")).text()).toContain('"state":"done"');
  await button(page, "Cancel").first().click();
  await expect(cards(page, "Downloads and imports")).toHaveText([/Too late to cancel: added 1 game/]);
});

test.describe("in public", () => {
  test.use({ flags: "--public", token: "sesame", games: "../examples/classics.pgn" });

  test("a download goes on by itself after a restart", async ({ page, server, chessCom }) => {
    await askForAnn(page, "/");
    await expect(headline(page)).toHaveText("1 game");
    await server.stop();
    chessCom.release();
    await server.start();
    await expect(headline(page)).toHaveText("2 games");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("an evicted or damaged account comes back with the next search", async ({
    page,
    server,
    chessCom,
  }) => {
    chessCom.release();
    await downloadAllOfAnn(page);
    await expect(button(page, "I beat Cleo in 2024")).toBeVisible();
    const folder = join(server.library, "visitors/1/chess.com/ann");

    await server.stop();
    rmSync(folder, { recursive: true });
    await server.start();
    await box(page).fill("Qf7 Bc4");
    await expect(cards(page, "Matches")).toHaveText([/Cleo/]);
    await expect(button(page, "Cancel")).toHaveCount(0);

    for (const name of readdirSync(join(folder, "segments")))
      truncateSync(join(folder, "segments", name), 100);
    await box(page).fill("Pc4 Pd4");
    await expect(cards(page, "Matches")).toHaveText([/Bob/]);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("Cancel stops a download that a reload has asked for again, for good", async ({ page, chessCom }) => {
    await askForAnn(page, "/library");
    await expect(page.getByText("1 game so far")).toBeVisible();
    await page.reload();
    await button(page, "Cancel").click();
    await expect.poll(() => downloadsOnServer(page)).toBe("0");
    await page.reload();
    await expect(page.getByText("Partial: the download did not finish")).toBeVisible();
    await expect(button(page, "Cancel")).toHaveCount(0);

    chessCom.release();
    await button(page, "Refresh chess.com/ann").click();
    await expect(page.getByText("Added 1 game")).toBeVisible();
  });

  test("Download saves no part of an account that the page showed whole @chromium", async ({ page }) => {
    // The page is told that the account is whole, as it was before an eviction.
    await page.route("**/search", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, json: { ...(await response.json()), partial: undefined } });
    });
    await askForAnn(page, "/");
    await expect(headline(page)).toHaveText("1 game");
    await askForDownload(page, "PGN");
    await expect(page.getByRole("alert")).toContainText("Nothing was saved");
  });

  test("Forget stops a download", async ({ page }) => {
    await askForAnn(page, "/library");
    await button(page, "Forget chess.com/ann").click();
    await button(page, "Forget 1 game").click();
    await expect(cards(page, "Collections")).toHaveText([/classics/]);
    await expect.poll(() => downloadsOnServer(page)).toBe("0");
  });
});

test.describe("in public, with no games of the site's own", () => {
  test.use({ flags: "--public" });

  test("Download of an evicted account says to try again, and then saves it all", async ({
    page,
    server,
    chessCom,
  }) => {
    chessCom.release();
    await downloadAllOfAnn(page);
    // The account goes just as the file is asked for. Any sooner, and the page could get it back first.
    let isEvicted = false;
    await page.route("**/search", async (route) => {
      if (!isEvicted && route.request().postDataJSON().format) {
        isEvicted = true;
        await server.stop();
        rmSync(join(server.library, "visitors/1/chess.com/ann"), { recursive: true });
        await server.start();
      }
      await route.continue();
    });

    const missed = page.waitForResponse((reply) => reply.url().endsWith("/search") && reply.status() === 404);
    const searchedAgain = missed.then(() =>
      page.waitForResponse((reply) => reply.url().endsWith("/search") && reply.ok()),
    );
    await askForDownload(page, "PGN");
    await searchedAgain;
    await expect(headline(page)).toHaveText("2 games");
    await expect(page.getByRole("alert")).toHaveText([/Nothing was saved/]);
    expect((await downloaded(page, "Try again")).match(/\[White /g)).toHaveLength(2);
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});
