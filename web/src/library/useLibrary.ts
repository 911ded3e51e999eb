import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useCallback, useEffect } from "react";
import { api } from "../api/client";
import { keepRoute } from "../api/credentials";
import { retryDelayOf } from "../api/errors";
import { useLatest } from "../api/queries";
import { forgetAccount, lastDownloads, noteDownload, rememberAccount } from "./accounts";
import { loadServerState, type ServerState } from "./serverState";
import { isActive, isUnderWay, taskOf, type Task } from "./tasks";
import { useAccountRecovery } from "./useAccountRecovery";
import { cancelOnServer, useTasks } from "./useTasks";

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
  /** For a visitor, only stops its download and makes this browser forget the account. */
  remove: (name: string) => Promise<void>;
}

const MINUTE = 60_000;
const queryKey = ["library"];
const NOT_LOADED: ServerState = { role: "reader", jobs: [], accounts: [] };

/** Polls the server's collections and jobs: often while a job runs, and otherwise now and then. */
export function useLibrary(): Library {
  const client = useQueryClient();
  const refresh = useCallback(() => void client.invalidateQueries({ queryKey }), [client]);
  const { tasks, sync, addFiles, cancel: cancelTask, dismiss, updateJobs } = useTasks(refresh);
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
      if (job) rememberAccount(job.collection, job.id);
      refresh();
    },
    [sync, refresh],
  );

  useEffect(() => updateJobs(state.jobs), [state, updateJobs]);
  useAccountRecovery({ state, polledAt: query.dataUpdatedAt, tasks, refresh, sync: syncAsVisitor });

  const cancel = (task: Task): void => {
    cancelTask(task);
    if (state.role !== "visitor") return;
    // Otherwise the download would begin again with the next visit.
    noteDownload(task.name, null);
    const hasGames = state.collections?.some(({ name, games }) => name === task.name && games > 0);
    if (!hasGames && !task.job?.progress.games) forgetAccount(task.name);
  };
  const forget = async (name: string): Promise<void> => {
    const running = tasks.filter((task) => task.name === name && isUnderWay(task));
    running.forEach(cancelTask);
    // The download may be another tab's, or from before the page was reloaded.
    const job = lastDownloads()[name];
    if (job && running.length === 0) await cancelOnServer(job);
    forgetAccount(name);
  };
  const remove = async (name: string): Promise<void> => {
    await (state.role === "visitor" ? forget(name) : api.remove(name));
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
