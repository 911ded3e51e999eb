import { api } from "../api/client";
import { allJobs } from "./jobs/records";

const HOUR = 3_600_000;

/**
 * Fetches what is new for each account and study that was last downloaded over an hour ago, unless that was
 * cancelled. A broadcast is left to its Refresh button, because it would be downloaded whole each time.
 */
export async function refreshAccounts(): Promise<void> {
  if (!navigator.onLine) return;
  // The page shows by itself why the library cannot be read.
  const collections = await api.collections([]).catch(() => []);
  for (const { name, account, url, published } of collections) {
    const last = allJobs().find(({ collection }) => collection === name);
    const isDue = !last || (last.state !== "cancelled" && Date.now() - Date.parse(last.updated) > HOUR);
    const isStudy = url?.includes("/study/") ?? false;
    if ((account || isStudy) && !published && isDue) await api.sync(name);
  }
}
