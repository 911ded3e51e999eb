import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { box, button, cards, chooseFile, downloaded, group, headline, test } from "./fixtures";

const GIFT =
  "1. e4 e6 2. d4 d5 3. Nc3 Nf6 4. e5 Nfd7 5. Nf3 Bb4 6. Bd3 O-O 7. Bxh7+ Kxh7 8. Ng5+ Kg8 9. Qh5 Re8 " +
  "10. Qxf7+ Kh8 11. Qh5+ Kg8 12. Qh7+ Kf8 13. Qh8+ Ke7 14. Qxg7# 1-0";
const GIFTS = Array.from(
  { length: 13 },
  (_, at) =>
    `[Event "Open"]\n[Date "${2000 - at}"]\n[White "Giver ${"ABCDEFGHIJKLM"[at]}"]\n[Black "Taker"]\n\n${GIFT}\n`,
).join("\n");

const tickBox = (page: Page, at: number) => cards(page, "Matches").nth(at).getByRole("checkbox");

/** Other tests check the rest of the page, which takes axe much longer. */
async function expectNoSeriousViolation(page: Page, parts: string) {
  const axe = new AxeBuilder({ page }).include(parts).options({ resultTypes: ["violations"] });
  const { violations } = await axe.setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

for (const [device, viewport, colorScheme] of [
  ["desktop", { width: 1366, height: 900 }, "light"],
  ["phone", { width: 390, height: 800 }, "dark"],
] as const) {
  test(`twelve chosen Greek gifts make a worksheet on a ${device} @chromium`, async ({ page, target }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.goto("/");
    await chooseFile(page, "gifts.pgn", GIFTS);
    await expect(headline(page)).toHaveText("13 games");
    await button(page, "What happened?").click();
    await button(page, "Greek gift").click();
    await expect(cards(page, "Matches").first()).toContainText("7.Bxh7+");
    await button(page, "Show more").click();
    for (let at = 1; at <= 12; ++at) await tickBox(page, at).check();
    await expect(group(page, "Ticked")).toContainText("12 ticked");
    await expectNoSeriousViolation(page, ".ticked-bar, .card:nth-child(2)");

    await button(page, "Keep…").click();
    await expectNoSeriousViolation(page, "dialog");
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Worksheet").click()]);
    expect(file.suggestedFilename()).toBe("worksheet.pdf");
    const path = await file.path();
    expect(String(execFileSync("pdfinfo", [path]))).toMatch(/Pages: +3\n[^]*\(A4\)/);
    // The static site's pages are pictures.
    if (target === "site") return;
    const [first, second, answers] = String(execFileSync("pdftotext", [path, "-"])).split("\f");
    expect((first + second).match(/White to move/g)).toHaveLength(12);
    expect(first + second).not.toMatch(/Bxh7|Giver/);
    expect(answers.match(/7\.Bxh7\+ Kxh7 8\.Ng5\+/g)).toHaveLength(12);
    expect(answers).not.toContain("Giver A");
  });
}

test.describe("with an annotated game", () => {
  test.use({ games: "tests/annotated.pgn" });

  test("ticks outlast searches and a reload, and are saved and exported with their positions", async ({
    page,
  }) => {
    await page.goto("/?pattern=Pc3+pd5&variations=1");
    await tickBox(page, 0).check();
    await page.goto("/?pattern=Pd4+pe6&white=Cleo");
    await tickBox(page, 0).check();
    await page.reload();
    await expect(tickBox(page, 0)).toBeChecked();
    await button(page, "Untick all").click();
    await expect(tickBox(page, 0)).not.toBeChecked();
    await button(page, "Tick again").click();

    await button(page, "Keep…").click();
    await page.getByLabel("Where the PGN begins").selectOption("before");
    const pgn = await downloaded(page, "PGN");
    expect(pgn.match(/\[SetUp "1"\]/g)).toHaveLength(2);
    expect(pgn).toContain("\n2... d5 {Dejaboard match} (2... Nf6");
    expect(pgn).toContain("\n2. d4 {Dejaboard match}");

    await page.getByLabel("Save to a collection").fill("My lessons");
    await button(page, "Save").click();
    await expect(page.getByRole("dialog")).toContainText("2 positions are saved in My lessons.");
    await page.getByRole("link", { name: "Open My lessons" }).click();
    await expect(box(page)).toHaveValue("");
    await expect(cards(page, "Matches")).toHaveText([/After 2\.d4/, /After 2\.\.\.d5.*In a variation/]);
    await expect(tickBox(page, 1)).toBeChecked();

    // Only a click or Enter starts a download.
    await button(page, "Download").press("ArrowDown");
    await expect(page.getByRole("dialog")).toHaveCount(0);

    // A replay has its card's tick, and can tick any other position.
    await cards(page, "Matches").nth(1).locator(".cover").click();
    const replayTick = (move: string) =>
      page.getByRole("dialog").getByRole("checkbox", { name: `Tick Ann against Ben, 2024, after ${move}` });
    await expect(replayTick("2...d5")).toBeChecked();
    await button(page, "Previous move").click();
    await replayTick("2.c3").check();
    await page.keyboard.press("m");
    await replayTick("1.e4").check();
    await expectNoSeriousViolation(page, ".steps");
    await button(page, "Close").click();
    await button(page, "Keep…").click();
    await page.getByLabel("Where the PGN begins").selectOption("before");
    expect((await downloaded(page, "PGN")).match(/(?<=\n\n).*?(?= \{Dejaboard)/g)).toEqual([
      "2... d5",
      "2. d4",
      "2. c3",
      "{A short lesson.} 1. e4",
    ]);

    // A collection lists a game once, so its other positions stay ticked for another collection.
    const unsaved = cards(page, "Not saved");
    await page.getByLabel("Save to a collection").fill("My lessons");
    await button(page, "Save").click();
    await expect(page.getByRole("dialog")).toContainText("2 of 4 positions are saved in My lessons.");
    await expect(unsaved).toHaveText([/after 2\.c3\. .* already there, after 2\.\.\.d5/, /after 1\.e4\./]);
    await button(page, "Untick the saved ones").click();
    await page.getByLabel("Save to a collection").fill("More");
    await button(page, "Save").click();
    await expect(page.getByRole("dialog")).toContainText("1 of 2 positions is saved in More.");
    await expect(unsaved).toHaveText([/after 1\.e4\. .* already there, after 2\.c3/]);
    await expect(cards(page, "Ticked positions")).toHaveCount(2);
  });
});
