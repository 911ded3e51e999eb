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

/** What differs most between browsers. All the tests in Firefox would take CI past its 40 minutes. */
const FEW_FIREFOX_TESTS = {
  server: ["stories.spec.ts"],
  site: ["site*.spec.ts", "library.spec.ts", "pages.spec.ts"],
};

function project(target: Target["target"], browser: keyof typeof browsers) {
  const canRun = (target === "server" || hasEngine) && (browser === "chromium" || firefox);
  return {
    name: `${target}-${browser}`,
    testMatch:
      browser === "firefox" && process.env.DEJABOARD_FEW_FIREFOX_TESTS
        ? FEW_FIREFOX_TESTS[target]
        : "*.spec.ts",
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
