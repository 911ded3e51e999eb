import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Target } from "./tests/fixtures";

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

const chromium = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
const firefox = onPath("firefox-esr");
if (!firefox && !process.env.TEST_WORKER_INDEX) console.log("skipping Firefox: firefox-esr is not installed");

const hasEngine = existsSync("../build/wasm/engine.wasm");
if (!hasEngine && !process.env.TEST_WORKER_INDEX)
  console.log("skipping the static site: it needs Emscripten or micromamba");

const browsers = {
  chromium: { launchOptions: { executablePath: chromium } },
  // This channel drives a stock Firefox, through WebDriver BiDi.
  firefox: {
    browserName: "_bidiFirefox" as "firefox",
    channel: "moz-firefox",
    launchOptions: {
      executablePath: firefox,
      // Optimising the whole engine at each load would take longer than most tests do.
      firefoxUserPrefs: { "javascript.options.wasm_optimizingjit": false },
    },
  },
};

function project(target: Target["target"], browser: keyof typeof browsers) {
  const canRun = (target === "server" || hasEngine) && (browser === "chromium" || firefox);
  return {
    name: `${target}-${browser}`,
    testIgnore: !canRun ? "*" : target === "server" ? "site*" : ["hosting*", "openapi*", "recovery*"],
    grepInvert: [...(target === "site" ? [/@server/] : []), ...(browser === "firefox" ? [/@chromium/] : [])],
    use: { ...browsers[browser], target },
  };
}

export default defineConfig<Target>({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1366, height: 900 } },
  projects: (["chromium", "firefox"] as const).flatMap((browser) => [
    project("server", browser),
    project("site", browser),
  ]),
});
