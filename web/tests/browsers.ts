import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export const wholeChromium = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
/** The shell is Chromium without its windows, and runs the tests in two thirds of the time. */
export const chromium = process.env.CHROMIUM ?? onPath("chromium-headless-shell") ?? wholeChromium;
export const firefox = onPath("firefox-esr");
