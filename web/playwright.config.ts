import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

const chromium = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
const firefox = onPath("firefox-esr");
if (!firefox && !process.env.TEST_WORKER_INDEX) console.log("skipping Firefox: firefox-esr is not installed");

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1366, height: 900 } },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: chromium } } },
    {
      name: "firefox",
      testMatch: firefox ? "stories.spec.ts" : [],
      // This channel drives a stock Firefox, through WebDriver BiDi.
      use: {
        browserName: "_bidiFirefox" as "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: firefox },
      },
    },
  ],
});
