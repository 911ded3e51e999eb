import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function systemChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return (
    process.env.CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
  );
}

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1366, height: 900 }, launchOptions: { executablePath: systemChromium() } },
});
