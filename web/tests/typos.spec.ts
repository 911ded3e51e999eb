import { expect, type Page } from "@playwright/test";
import { button, chips, headline, test } from "./fixtures";

test.use({ games: "../examples/classics.pgn" });

const marked = (page: Page) => chips(page).filter({ has: page.getByRole("img", { name: "Not accepted" }) });

test("a filter's typo is reported at its field, and its chip is marked", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 520 });
  await page.goto("/?player=morphy");
  await button(page, "Filters").click();
  await expect(chips(page)).toHaveCount(1);
  const since = page.getByRole("textbox", { name: "Since" });
  await since.fill("185o");
  await expect(since).toHaveAccessibleDescription(/'185o' is not a date/);
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 0.9 });
  await expect(chips(page)).toHaveText([/Player: morphy/, /Since: 185o/]);
  await expect(marked(page)).toHaveText([/Since/]);
  await button(page, "Filters").click();
  await expect(page.getByRole("alert")).toHaveText([/'185o' is not a date/]);
  await button(page, "Drop Since: 185o").click();

  await button(page, "Filters").click();
  const opening = page.getByRole("combobox", { name: "Opening", exact: true });
  await opening.fill("B90");
  await expect(opening).toHaveAccessibleDescription(/use the filter “Opening code”\.$/);
  await expect(marked(page)).toHaveText([/Opening: B90/]);
  await opening.fill("1.e4");
  await expect(opening).toHaveAccessibleDescription(/type them into the box at the top\.$/);

  // A suggestion is a button at the field, or under the chips while the field is out of sight.
  await opening.fill("Philidore Defence");
  await button(page, "Philidor Defense").click();
  await expect(opening).toHaveValue("Philidor Defense");
  await page.goto("/?player=Kasparav");
  await expect(page.locator("#results")).toContainText("No player's name fits 'Kasparav'.");
  await expect(page.getByText("Did you mean")).toHaveText("Did you mean Kasparov, Garry (2)?");
  await button(page, "Kasparov, Garry").click();
  await expect(headline(page)).toHaveText("2 games");
  await expect(chips(page)).toHaveText([/Player: Kasparov, Garry/]);

  await button(page, "What happened?").click();
  await page.getByLabel("Move", { exact: true }).fill("Nf9");
  await expect(page.getByLabel("Move", { exact: true })).toHaveAccessibleDescription(/ends with its square/);
});
