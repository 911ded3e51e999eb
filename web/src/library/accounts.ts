// The accounts that a visitor has named on a public site. Only this browser stores the list.

const KEY = "dejaboard-accounts";
const DOWNLOADS_KEY = "dejaboard-downloads";

/** The most accounts that one search may name. */
export const MOST_ACCOUNTS = 16;

/** For each account, the time when its download was last requested. */
type Remembered = Record<string, number>;

export const remembered = (): Remembered => JSON.parse(localStorage.getItem(KEY) ?? "{}") as Remembered;

/** For each account, the id of the last job that this browser started, or null if it was cancelled. */
type Downloads = Record<string, string | null>;

export const lastDownloads = (): Downloads =>
  JSON.parse(localStorage.getItem(DOWNLOADS_KEY) ?? "{}") as Downloads;

export function noteDownload(name: string, job: string | null): void {
  const names = remembered();
  const entries = Object.entries({ ...lastDownloads(), [name]: job }).filter(([each]) => each in names);
  localStorage.setItem(DOWNLOADS_KEY, JSON.stringify(Object.fromEntries(entries)));
}

const store = (entries: [string, number][]): void =>
  localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(entries.slice(-MOST_ACCOUNTS))));

export function rememberAccount(name: string, job: string): void {
  store(Object.entries({ ...remembered(), [name]: Date.now() }));
  noteDownload(name, job);
}

export const forgetAccount = (name: string): void =>
  store(Object.entries(remembered()).filter(([each]) => each !== name));
