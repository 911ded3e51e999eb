import { useMutation } from "@tanstack/react-query";
import { useCallback, useEffect, useState } from "react";
import { api } from "../api/client";
import { retryDelayOf } from "../api/errors";
import type { Job } from "../api/schema";
import { isActive, isUnsent, taskOf, type Task } from "./tasks";

export interface Tasks {
  /** Newest first. */
  tasks: Task[];
  /** Returns undefined if the request failed. The task then has the error. */
  sync: (account: string) => Promise<Job | undefined>;
  /** `encoding` is empty unless the user chose one. */
  addFiles: (files: File[], encoding: string) => void;
  cancelUpload: (task: Task) => void;
  dismiss: (task: Task) => void;
  /** Stores the jobs' latest states, and adds a task for each active job that was started elsewhere. */
  updateJobs: (jobs: Job[]) => void;
}

type Upload = Required<Pick<Task, "key" | "name" | "file" | "encoding" | "controller">>;

let tasksMade = 0;
const newKey = (): string => String(++tasksMade);

/** Makes the browser ask for confirmation before it leaves the page. */
function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isNeeded]);
}

/** Starts downloads and imports, and keeps a task for each. Calls `onJob` when the server accepts one. */
export function useTasks(onJob: () => void): Tasks {
  const [tasks, setTasks] = useState<Task[]>([]);
  const update = (key: string, changes: Partial<Task>): void =>
    setTasks((all) => all.map((task) => (task.key === key ? { ...task, ...changes } : task)));
  const onSuccess = (job: Job, { key }: Task): void => {
    // A poll may have seen the job first, and made a second task for it.
    setTasks((all) => all.filter((task) => task.file ?? (task.key === key || task.job?.id !== job.id)));
    update(key, { job, name: job.file ?? job.collection });
    onJob();
  };
  const onError = (error: Error, { key, controller }: Task): void => {
    if (!controller?.signal.aborted) update(key, { error: error.message });
  };

  const { mutate: upload } = useMutation({
    mutationFn: ({ key, file, encoding, controller: { signal } }: Upload) =>
      api.importFile(file, encoding, { signal, onProgress: (share) => update(key, { share }) }),
    // Send one file at a time, and wait while the server's queue is full.
    scope: { id: "uploads" },
    retry: (_count, error) => retryDelayOf(error) !== undefined,
    retryDelay: (_count, error) => retryDelayOf(error) ?? 0,
    onSuccess,
    onError,
  });
  useLeaveWarning(tasks.some((task) => task.file && isUnsent(task)));

  const { mutateAsync: download } = useMutation({
    mutationFn: ({ name }: Task) => api.sync(name),
    onSuccess,
    onError,
  });
  const sync = useCallback(
    (name: string) => {
      const added = { key: newKey(), name };
      setTasks((all) => [
        added,
        ...all.map((task) => (!task.file && task.name === name ? { ...task, isDismissed: true } : task)),
      ]);
      return download(added).catch(() => undefined);
    },
    [download],
  );

  const updateJobs = useCallback(
    (jobs: Job[]): void =>
      setTasks((all) => [
        ...jobs.filter((job) => isActive(job) && !all.some((task) => task.job?.id === job.id)).map(taskOf),
        // A job that has ended is never updated, so a late response cannot make it active again.
        ...all.map((task) =>
          task.job && isActive(task.job)
            ? { ...task, job: jobs.find(({ id }) => id === task.job?.id) ?? task.job }
            : task,
        ),
      ]),
    [],
  );

  const addFiles = (files: File[], encoding: string): void => {
    for (const file of files) {
      const added = { key: newKey(), name: file.name, file, encoding, controller: new AbortController() };
      setTasks((all) => [added, ...all]);
      upload(added);
    }
  };
  const cancelUpload = ({ key, controller }: Task): void => {
    controller?.abort();
    update(key, { isCancelled: true });
  };
  const dismiss = ({ key }: Task): void => update(key, { isDismissed: true });
  return { tasks, sync, addFiles, cancelUpload, dismiss, updateJobs };
}
