// The time for which a site must not be asked after a 429. It outlasts the download, and holds for all tabs.

const keyOf = (site: string): string => `dejaboard-pause ${site}`;

export function sitePauseLeft(site: string): number {
  const [start = 0, end = 0] = JSON.parse(localStorage.getItem(keyOf(site)) ?? "[]") as number[];
  // A start in the future means that the clock was set back, which must not lengthen the pause.
  return start <= Date.now() ? Math.max(end - Date.now(), 0) : 0;
}

export function noteSitePause(site: string, milliseconds: number): void {
  localStorage.setItem(keyOf(site), JSON.stringify([Date.now(), Date.now() + milliseconds]));
}
