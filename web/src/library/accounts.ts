// The accounts that a visitor has named on a public site. Only this browser stores the list.

const KEY = "dejaboard-accounts";

/** The most accounts that one search may name. */
export const MOST_ACCOUNTS = 16;

/** For each account, the time when its download was last requested. */
type Remembered = Record<string, number>;

export const remembered = (): Remembered => JSON.parse(localStorage.getItem(KEY) ?? "{}") as Remembered;

const store = (entries: [string, number][]): void =>
  localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(entries.slice(-MOST_ACCOUNTS))));

export const rememberAccount = (name: string): void =>
  store(Object.entries({ ...remembered(), [name]: Date.now() }));
export const forgetAccount = (name: string): void =>
  store(Object.entries(remembered()).filter(([each]) => each !== name));
