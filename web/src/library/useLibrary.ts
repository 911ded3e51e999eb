import { useCallback, useEffect, useRef, useState } from "react";
import { api } from "../api/client";
import { keepRoute } from "../api/credentials";
import { messageOf } from "../api/errors";
import { forgetAccount, rememberAccount, remembered } from "./accounts";
import { look, type Sight } from "./look";
import { isActive, taskOf, type Task } from "./tasks";
import { useTasks } from "./useTasks";

export interface Library extends Sight {
  /** This tab's, newest first. */
  tasks: Task[];
  /** Those, and then the server's earlier jobs. */
  history: Task[];
  fault?: string;
  refresh: () => void;
  sync: (account: string) => void;
  addFiles: (files: File[], encoding: string) => void;
  cancel: (task: Task) => void;
  dismiss: (task: Task) => void;
  /** A visitor's account is only forgotten. */
  remove: (name: string) => Promise<void>;
}

const MINUTE = 60_000;

/** A visitor's accounts that the site has dropped or never finished, or that were last fetched long ago. */
function accountsDue({ collections = [], accounts }: Sight, tasks: Task[]): string[] {
  return accounts.filter((name) => {
    const latest = tasks.find((task) => task.name === name);
    if (latest && latest.job?.state !== "done") return false;
    const kept = collections.find((each) => each.name === name);
    const age = Date.now() - (remembered()[name] ?? 0);
    return !kept || kept.partial ? !latest || age > MINUTE : !latest && age > 60 * MINUTE;
  });
}

/** Follows the server's collections and jobs: closely while a job runs, and idly for changes made elsewhere. */
export function useLibrary(): Library {
  const [sight, setSight] = useState<Sight & { fault?: string }>({ role: "reader", jobs: [], accounts: [] });
  const [round, setRound] = useState(0);
  const refresh = useCallback(() => setRound((count) => count + 1), []);
  const { tasks, sync: submit, addFiles, update, note } = useTasks(refresh);
  const latestTasks = useRef(tasks);
  useEffect(() => {
    latestTasks.current = tasks;
  });

  const syncAsVisitor = useCallback(
    async (account: string): Promise<void> => {
      keepRoute(account);
      const job = await submit(account);
      if (job) rememberAccount(job.collection);
      refresh();
    },
    [submit, refresh],
  );

  useEffect(() => {
    let timer: number | undefined;
    const stale = new AbortController();
    look(latestTasks.current.flatMap(({ job }) => (job && isActive(job) ? job : []))).then(
      (seen) => {
        if (stale.signal.aborted) return;
        setSight(seen);
        note(seen.jobs);
        for (const name of accountsDue(seen, latestTasks.current)) void syncAsVisitor(name);
        const idle = seen.role === "owner" ? 5000 : MINUTE;
        if (seen.role !== "stranger")
          timer = window.setTimeout(refresh, seen.jobs.some(isActive) ? 400 : idle);
      },
      (error: unknown) => {
        if (stale.signal.aborted) return;
        setSight((old) => ({ ...old, fault: messageOf(error) }));
        timer = window.setTimeout(refresh, 2000);
      },
    );
    return () => {
      stale.abort();
      clearTimeout(timer);
    };
  }, [round, refresh, note, syncAsVisitor]);

  const cancel = ({ key, job }: Task): void => {
    if (!job) {
      update(key, { isCancelled: true });
      return;
    }
    // If it fails, the row still shows the job as running.
    void api.cancel(job.id).then(refresh, refresh);
  };
  const remove = async (name: string): Promise<void> => {
    if (sight.role === "visitor") forgetAccount(name);
    else await api.remove(name);
    setSight((old) => ({ ...old, collections: old.collections?.filter((each) => each.name !== name) }));
    refresh();
  };
  return {
    ...sight,
    tasks,
    history: [
      ...tasks,
      ...sight.jobs.filter(({ id }) => !tasks.some(({ job }) => job?.id === id)).map(taskOf),
    ],
    refresh,
    sync: (account) => void (sight.role === "visitor" ? syncAsVisitor : submit)(account),
    addFiles,
    cancel,
    dismiss: ({ key }) => update(key, { isDismissed: true }),
    remove,
  };
}
