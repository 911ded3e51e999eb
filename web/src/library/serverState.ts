import { api } from "../api/client";
import { storedToken, storeToken } from "../api/credentials";
import { hasStatus } from "../api/errors";
import type { Collection, Job } from "../api/schema";
import { forgetAccount, remembered } from "./accounts";
import { endedJob } from "./tasks";

/**
 * What the user may do. An owner changes the library, a visitor downloads accounts on a public site, a
 * reader only searches, and a stranger must first enter the token.
 */
export type Role = "owner" | "visitor" | "reader" | "stranger";

export interface ServerState {
  role: Role;
  /** True for a reader too, if they have the token of a server that serves a cluster's data set. */
  holdsToken?: boolean;
  /** Undefined until the server has answered. */
  collections?: Collection[];
  /** Newest first. */
  jobs: Job[];
  /** A visitor's own accounts, which their searches name. */
  accounts: string[];
}

const LOST = "The server was restarted before this was done.";

/** Whether the server no longer knows the job. */
export const isLost = (job?: Job): boolean => job?.outcome?.errors[0] === LOST;

/** Returns the job's current state. A job that the server no longer knows is shown as failed. */
async function reload(job: Job): Promise<Job> {
  try {
    return await api.job(job.id);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    return endedJob(job, job.progress.games, LOST);
  }
}

/** `followed` are the jobs to ask for by id if the server does not list them, as it does not for a visitor. */
export async function loadServerState(followed: Job[]): Promise<ServerState> {
  const { mode, may_change, holds_token } = await api.access();
  if (!may_change && mode === "private") return { role: "stranger", jobs: [], accounts: [] };
  if (!holds_token && storedToken()) storeToken("");
  const role = may_change ? "owner" : mode === "public" ? "visitor" : "reader";
  // Load the jobs first, so that the collections include the games of every job that has ended.
  const listed = may_change ? await api.jobs() : [];
  const others = await Promise.all(
    followed.filter((job) => !listed.some(({ id }) => id === job.id)).map(reload),
  );
  for (const { outcome, collection } of others) if (outcome?.unknown_account) forgetAccount(collection);
  const accounts = role === "visitor" ? Object.keys(remembered()) : [];
  const collections = await api.collections(accounts);
  return { role, holdsToken: holds_token, jobs: [...listed, ...others], accounts, collections };
}
