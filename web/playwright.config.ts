import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { chromium, firefox } from "./tests/browsers";
import type { Target } from "./tests/fixtures";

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

/** What differs most between browsers and hosts. Every test on all four would take CI past its 40 minutes. */
const FEW_TESTS = {
  chromium: {
    server: "*.spec.ts",
    site: "@(site*|drops|find|keep|library|pages|pictures|share|words).spec.ts",
  },
  firefox: {
    server: "@(stories|pictures).spec.ts",
    site: "@(site-accounts|site-engine|site-storage|pages).spec.ts",
  },
};

function project(target: Target["target"], browser: keyof typeof browsers) {
  const canRun = (target === "server" || hasEngine) && (browser === "chromium" || firefox);
  return {
    name: `${target}-${browser}`,
    testMatch: process.env.DEJABOARD_FEW_BROWSER_TESTS ? FEW_TESTS[browser][target] : "*.spec.ts",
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
