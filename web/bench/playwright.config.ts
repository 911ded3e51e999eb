import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  reporter: "dot",
  timeout: 0,
  expect: { timeout: 300_000 },
  outputDir: "../test-results",
  use: tests.projects?.[0].use,
});
