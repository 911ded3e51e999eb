import { api } from "../api/client";
import { storedToken, storeToken } from "../api/credentials";
import { hasStatus } from "../api/errors";
import type { Collection, Job } from "../api/types";
import { forgetAccount, remembered } from "./accounts";

/** Who the user is to the server. A stranger is let in only with the token. */
export type Role = "owner" | "visitor" | "reader" | "stranger";

export interface Sight {
  role: Role;
  /** Without being the owner, where a cluster's data set is served. */
  holdsToken?: boolean;
  /** Undefined until the server has answered. */
  collections?: Collection[];
  /** Newest first. */
  jobs: Job[];
  /** The visitor's own, which a search names. */
  accounts: string[];
}

const LOST = "The server was restarted before this was done.";

async function stateOf(job: Job): Promise<Job> {
  try {
    return await api.job(job.id);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    const outcome = {
      added: job.progress.games,
      updated: 0,
      duplicates: 0,
      truncated: 0,
      skipped: 0,
      warnings: [],
      errors: [LOST],
    };
    return { ...job, state: "failed", outcome };
  }
}

/** Asks the server how things stand, and how the `followed` jobs do. */
export async function look(followed: Job[]): Promise<Sight> {
  const { mode, may_change, holds_token } = await api.access();
  if (!may_change && mode === "private") return { role: "stranger", jobs: [], accounts: [] };
  if (!holds_token && storedToken()) storeToken("");
  const role = may_change ? "owner" : mode === "public" ? "visitor" : "reader";
  // Jobs first, so that the games of a job that has ended are among the collections.
  const listed = may_change ? (await api.jobs()).jobs : [];
  const others = await Promise.all(
    followed.filter((job) => !listed.some(({ id }) => id === job.id)).map(stateOf),
  );
  for (const { outcome, collection } of others) if (outcome?.unknown_account) forgetAccount(collection);
  const accounts = role === "visitor" ? Object.keys(remembered()) : [];
  return {
    role,
    holdsToken: holds_token,
    jobs: [...listed, ...others],
    accounts,
    ...(await api.collections(accounts)),
  };
}
