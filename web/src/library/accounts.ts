// A public site's visitor's accounts, which only this browser knows together.

const KEY = "dejaboard-accounts";

/** As many as one search may name. */
export const MOST_ACCOUNTS = 16;

/** When each was last asked for. */
type Remembered = Record<string, number>;

export const remembered = (): Remembered => JSON.parse(localStorage.getItem(KEY) ?? "{}") as Remembered;

const store = (entries: [string, number][]): void =>
  localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(entries.slice(-MOST_ACCOUNTS))));

export const rememberAccount = (name: string): void =>
  store(Object.entries({ ...remembered(), [name]: Date.now() }));
export const forgetAccount = (name: string): void =>
  store(Object.entries(remembered()).filter(([each]) => each !== name));
