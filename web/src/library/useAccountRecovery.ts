// A public site may lose a visitor's account at any time: to make room, in a restart, or to damage.
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { isMissingCollection } from "../api/errors";
import type { Collection } from "../api/schema";
import { lastDownloads, remembered } from "./accounts";
import { isLost, type ServerState } from "./serverState";
import { isActive, isUnderWay, type Task } from "./tasks";

const MINUTE = 60_000;
/** So that a fault which comes back each time does not keep the page and the server busy. */
const MOST_TRIES_A_MINUTE = 5;

/** Whether to download an account unasked. `latest` is this tab's last task for it. */
function isDue(name: string, kept: Collection | undefined, latest: Task | undefined): boolean {
  const askedAt = remembered()[name];
  if (askedAt === undefined || (latest && isUnderWay(latest))) return false;
  if (latest && !latest.job) return (latest.retryAt ?? Infinity) <= Date.now();
  const isCancelled = lastDownloads()[name] === null || latest?.job?.state === "cancelled";
  if (isCancelled && kept?.partial) return false;
  if (isLost(latest?.job)) return !isCancelled;
  if (latest?.job?.state === "failed") return !kept && Boolean(latest.job.outcome?.added);
  return !kept || kept.partial || (!latest && Date.now() - askedAt > 60 * MINUTE);
}

/** Counts a try under `key` and returns true, unless there have been too many. */
function mayTry(tries: Map<string, number[]>, key: string): boolean {
  const recent = (tries.get(key) ?? []).filter((time) => time > Date.now() - MINUTE);
  if (recent.length >= MOST_TRIES_A_MINUTE) return false;
  tries.set(key, [...recent, Date.now()]);
  return true;
}

interface Props {
  state: ServerState;
  /** Changes with each poll, even if `state` does not. */
  polledAt: number;
  tasks: Task[];
  refresh: () => void;
  sync: (account: string) => Promise<void>;
}

/** Downloads a visitor's accounts again when they are missing, incomplete or old, and repeats what failed. */
export function useAccountRecovery({ state, polledAt, tasks, refresh, sync }: Props): void {
  const client = useQueryClient();
  const isVisitor = state.role === "visitor";

  // A request that misses an account is the first sign of a loss. The next poll may be a minute away.
  useEffect(() => {
    if (!isVisitor) return;
    const onChange = (event: { type: string; action?: { type: string; error?: unknown } }): void => {
      if (event.action?.type === "error" && isMissingCollection(event.action.error)) refresh();
    };
    const stops = [client.getQueryCache().subscribe(onChange), client.getMutationCache().subscribe(onChange)];
    return () => stops.forEach((stop) => stop());
  }, [client, isVisitor, refresh]);

  // The effect below runs once for each poll, and must not run again when the tasks change.
  const latestTasks = useRef(tasks);
  useEffect(() => {
    latestTasks.current = tasks;
  });
  const tries = useRef(new Map<string, number[]>());
  useEffect(() => {
    const { accounts, collections = [], jobs } = state;
    // The tasks have yet to take in this poll's jobs.
    const current = latestTasks.current.map((task) =>
      task.job && isActive(task.job)
        ? { ...task, job: jobs.find(({ id }) => id === task.job?.id) ?? task.job }
        : task,
    );
    const keptAs = (name: string): Collection | undefined => collections.find((each) => each.name === name);
    for (const name of accounts) {
      const latest = current.find((task) => task.name === name);
      if (isDue(name, keptAs(name), latest) && mayTry(tries.current, name)) void sync(name);
    }

    // An account that is back may look just as it did, so nothing else would repeat a request that missed it.
    if (accounts.length === 0 || !accounts.every(keptAs) || current.some(isUnderWay)) return;
    void client.refetchQueries({
      predicate: ({ state: { error, fetchStatus }, queryHash }) =>
        fetchStatus === "idle" && isMissingCollection(error) && mayTry(tries.current, queryHash),
    });
  }, [client, state, polledAt, sync]);
}
