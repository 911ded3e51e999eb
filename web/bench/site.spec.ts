// The figures of docs/performance.md for the static site. bench/site runs this.
import { chromium, expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "../tests/fixtures";
import { buildSite, packedSize, PROGRAM, serveSite } from "../tests/staticHost";

const { CORPUS = "", ACCOUNT = "" } = process.env;
const RUNS = 5;
const SEARCHES = {
  "`Nd5 pd6 Pe4`": { pattern: "Nd5 pd6 Pe4" },
  "`R@7 0d4 kg8`, which no index decides": { pattern: "R@7 0d4 kg8" },
  "`Nd5 pd6 Pe4` with its summary, as the app asks": { pattern: "Nd5 pd6 Pe4", summary: true, advice: true },
  "`--near`, seven plausible pieces": { pattern: "Nf7 kh8 rg8 Qb3 pg7 ph7 Kg1", near: true },
  "`--near`, twelve far-fetched pieces": {
    pattern: "Ka8 kh1 Qa1 qh8 Rb7 rg2 Bc8 bf1 Na5 nh4 Pb6 pg3",
    near: true,
  },
  "A sentence": { words: "Tal sacrificed a knight against Larsen in 1965" },
};
const PICTURED = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R";
const FIRST_SEARCHES = ["Nf7 kh8 rg8", "Nd5 pd6 Pe4", "Kg1 kg8 Nf3", "Nf3 nf6 Nc3"];

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
const row = (work: string, figure: string) => console.log(`| ${work} | ${figure} |`);
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

async function secondsOf(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** From the page's request to the whole of its answer. */
function millisecondsOf(page: Page, search: object) {
  return page.evaluate(async (body) => {
    const start = performance.now();
    const { dejaboard } = window as unknown as { dejaboard: { fetch: typeof fetch } };
    const response = await dejaboard.fetch("/api/v1/search", { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    await response.json();
    return performance.now() - start;
  }, JSON.stringify(search));
}

/** Polls at every frame, where `expect` would wait longer and longer. */
const shown = (page: Page, text: RegExp) =>
  page.waitForFunction(
    (source) => new RegExp(source).test(document.querySelector("main")?.textContent ?? ""),
    text.source,
    { timeout: 0, polling: 20 },
  );

test("the static site", async ({ scratch, stands, launchOptions }) => {
  /** A profile on disk, since Playwright's usual windows keep their storage in memory. */
  async function visit<Result>(address: string, work: (page: Page) => Promise<Result>) {
    const context = await chromium.launchPersistentContext(
      mkdtempSync(join(scratch, "profile-")),
      launchOptions,
    );
    const [page] = context.pages();
    await page.goto(address);
    return work(page).finally(() => context.close());
  }
  const site = buildSite(scratch, stands.env);
  const host = await serveSite(site);
  console.log("| Work | Result |\n|---|---|");
  row("The code, packed with gzip", `${(packedSize(site) / 1e6).toFixed(2)} MB`);

  const months = readdirSync(ACCOUNT).map((name) => join(ACCOUNT, name));
  const library = join(scratch, "library");
  const { added } = JSON.parse(
    execFileSync(PROGRAM, ["--library", `${library}-account`, "import", ACCOUNT, "--json"], {
      encoding: "utf8",
    }),
  );
  const all = new RegExp(`${added.toLocaleString("en")} (games|searched)`);
  const imports = [],
    reloads = [];
  for (let run = 0; run < RUNS; ++run) {
    await visit(host.url, async (page) => {
      await expect(page.getByLabel("Username")).toBeVisible();
      imports.push(
        await secondsOf(() =>
          Promise.all([page.locator("input[type=file]").first().setInputFiles(months), shown(page, all)]),
        ),
      );
      reloads.push(
        await secondsOf(() => page.goto(`${host.url}?pattern=Qh5+kg8`).then(() => shown(page, all))),
      );
    });
  }
  row(
    `Adding ${added.toLocaleString("en")} games in ${months.length} files, until Find lists them all`,
    `${median(imports).toFixed(1)} s`,
  );
  row("A reload, until a search of them shows its hits", `${median(reloads).toFixed(2)} s`);

  await visit(`${host.url}library/`, async (page) => {
    await expect(page.getByLabel("Username")).toBeVisible();
    const seconds = await secondsOf(() =>
      Promise.all([page.locator("input[type=file]").first().setInputFiles(CORPUS), shown(page, /Added \d/)]),
    );
    row("Adding the corpus", `${seconds.toFixed(1)} s`);
    for (const [name, search] of Object.entries(SEARCHES)) {
      const times = [];
      for (let run = 0; run <= 3 * RUNS; ++run) times.push(await millisecondsOf(page, search));
      row(name, `${median(times.slice(1)).toFixed(0)} ms, and ${times[0].toFixed(0)} ms the first time`);
    }
  });

  await visit(`${host.url}convert/`, async (page) => {
    await page.setViewportSize({ width: 1920, height: 1080 });
    await page.goto(`${host.url}convert/?board=${encodeURIComponent(PICTURED)}`);
    await expect(page.getByLabel("FEN", { exact: true })).toHaveValue(PICTURED);
    const file = { name: "screenshot.png", mimeType: "image/png", buffer: await page.screenshot() };
    const times = [];
    for (let run = 0; run <= RUNS; ++run) {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.getByLabel("Read a picture").click(),
      ]);
      times.push(
        1000 * (await secondsOf(() => Promise.all([chooser.setFiles(file), shown(page, /at the bottom\./)]))),
      );
      await expect(page.getByLabel(`As it was read: ${PICTURED}`)).toBeVisible();
      await page.keyboard.press("Escape");
    }
    row(
      "A 1080p screenshot, from choosing the file to seeing its board",
      `${median(times.slice(1)).toFixed(0)} ms, and ${times[0].toFixed(0)} ms the first time`,
    );
  });

  execFileSync(PROGRAM, ["--library", library, "import", CORPUS], { stdio: "ignore" });
  host.state.directory = buildSite(scratch, stands.env, library);
  const firstVisit = async (name: string, query: object) => {
    Object.assign(host.state, { gameBytes: 0, gameRequests: 0 });
    await visit(`${host.url}?${new URLSearchParams({ ...query })}`, async (page) => {
      await shown(page, /searched in|Describe a game|Fetch them and search/);
      const consent = page.getByRole("button", { name: "Fetch them and search" });
      if (await consent.isVisible()) await consent.click();
      await shown(page, /searched in|Describe a game/);
    });
    row(
      `A first visit to the published corpus, with ${name}`,
      `${megabytes(host.state.gameBytes)} in ${host.state.gameRequests} requests`,
    );
  };
  await firstVisit("no search", {});
  for (const pattern of FIRST_SEARCHES) await firstVisit(`\`${pattern}\``, { pattern });
  await firstVisit("the sentence", SEARCHES["A sentence"]);
  host.close();
});
