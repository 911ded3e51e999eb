import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useCallback, useEffect, useRef } from "react";
import { api } from "../api/client";
import { keepRoute } from "../api/credentials";
import { retryDelayOf } from "../api/errors";
import { useLatest } from "../api/queries";
import { forgetAccount, rememberAccount, remembered } from "./accounts";
import { loadServerState, type ServerState } from "./serverState";
import { isActive, taskOf, type Task } from "./tasks";
import { useTasks } from "./useTasks";

export interface Library extends ServerState {
  /** The tasks that this tab follows, newest first. */
  tasks: Task[];
  /** Those tasks, followed by the server's earlier jobs. */
  history: Task[];
  error?: string;
  refresh: () => void;
  sync: (account: string) => void;
  addFiles: (files: File[], encoding: string) => void;
  cancel: (task: Task) => void;
  dismiss: (task: Task) => void;
  /** For a visitor, only makes this browser forget the account. */
  remove: (name: string) => Promise<void>;
}

const MINUTE = 60_000;
const queryKey = ["library"];
const NOT_LOADED: ServerState = { role: "reader", jobs: [], accounts: [] };

/** A visitor's accounts to download again: missing from the site, incomplete, or over an hour old. */
function accountsDue({ collections = [], accounts }: ServerState, tasks: Task[]): string[] {
  return accounts.filter((name) => {
    const latest = tasks.find((task) => task.name === name);
    if (latest && latest.job?.state !== "done") return false;
    const kept = collections.find((each) => each.name === name);
    const age = Date.now() - (remembered()[name] ?? 0);
    return !kept || kept.partial ? !latest || age > MINUTE : !latest && age > 60 * MINUTE;
  });
}

/** Polls the server's collections and jobs: often while a job runs, and otherwise now and then. */
export function useLibrary(): Library {
  const client = useQueryClient();
  const refresh = useCallback(() => void client.invalidateQueries({ queryKey }), [client]);
  const { tasks, sync, addFiles, cancelUpload, dismiss, updateJobs } = useTasks(refresh);
  const activeJobs = tasks.flatMap(({ job }) => (job && isActive(job) ? job : []));

  const query = useQuery({
    queryKey,
    queryFn: () => loadServerState(activeJobs),
    refetchInterval: ({ state: { data, error } }) => {
      if (error) return retryDelayOf(error) ?? 2000;
      if (data?.role === "stranger") return false;
      if (activeJobs.length > 0) return 400;
      return data?.role === "owner" ? 5000 : MINUTE;
    },
  });
  const { data: state = NOT_LOADED, error } = useLatest(query);

  const syncAsVisitor = useCallback(
    async (account: string): Promise<void> => {
      keepRoute(account);
      const job = await sync(account);
      if (job) rememberAccount(job.collection);
      refresh();
    },
    [sync, refresh],
  );

  // The effect below runs once for each poll, and must not run again when the tasks change.
  const latestTasks = useRef(tasks);
  useEffect(() => {
    latestTasks.current = tasks;
  });
  useEffect(() => {
    updateJobs(state.jobs);
    for (const name of accountsDue(state, latestTasks.current)) void syncAsVisitor(name);
  }, [state, query.dataUpdatedAt, updateJobs, syncAsVisitor]);

  const cancel = (task: Task): void => {
    // If the request fails, the row goes on showing the job as running.
    if (task.job) void api.cancel(task.job.id).then(refresh, refresh);
    else cancelUpload(task);
  };
  const remove = async (name: string): Promise<void> => {
    if (state.role === "visitor") forgetAccount(name);
    else await api.remove(name);
    client.setQueryData<ServerState>(
      queryKey,
      (old) =>
        old && {
          ...old,
          collections: old.collections?.filter((each) => each.name !== name),
          accounts: old.accounts.filter((each) => each !== name),
        },
    );
    refresh();
  };
  return {
    ...state,
    error: error?.message,
    tasks,
    history: [
      ...tasks,
      ...state.jobs.filter(({ id }) => !tasks.some(({ job }) => job?.id === id)).map(taskOf),
    ],
    refresh,
    sync: (account) => void (state.role === "visitor" ? syncAsVisitor : sync)(account),
    addFiles,
    cancel,
    dismiss,
    remove,
  };
}
