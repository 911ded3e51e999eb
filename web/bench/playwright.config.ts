import { defineConfig } from "@playwright/test";
import { wholeChromium } from "../tests/browsers";

export default defineConfig({
  reporter: "dot",
  timeout: 0,
  expect: { timeout: 300_000 },
  outputDir: "../test-results",
  use: { launchOptions: { executablePath: wholeChromium } },
});
