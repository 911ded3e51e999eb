import { useMutation } from "@tanstack/react-query";
import { useCallback, useEffect, useRef, useState } from "react";
import { api } from "../api/client";
import { randomKey } from "../api/credentials";
import { hasStatus, isLasting, retryDelayOf } from "../api/errors";
import type { Job } from "../api/schema";
import { isLost } from "./serverState";
import { isActive, isUnsent, taskOf, type Task } from "./tasks";

export interface Tasks {
  /** Newest first. */
  tasks: Task[];
  /** Returns undefined if the request failed, or was cancelled before the server answered. */
  sync: (account: string) => Promise<Job | undefined>;
  /** `encoding` is empty unless the user chose one. */
  addFiles: (files: File[], encoding: string) => void;
  cancel: (task: Task) => void;
  dismiss: (task: Task) => void;
  /** Stores the jobs' latest states, and adds a task for each active job that was started elsewhere. */
  updateJobs: (jobs: Job[]) => void;
}

type Upload = Required<Pick<Task, "key" | "name" | "file" | "encoding" | "controller">>;

/** Returns undefined if the server has no such job. */
export const cancelOnServer = (id: string): Promise<Job | undefined> =>
  api.cancel(id).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
    return undefined;
  });

/** Makes the browser ask for confirmation before it leaves the page. */
function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isNeeded]);
}

/** Starts downloads and imports, and keeps a task for each. Calls `onJob` when a job starts or is cancelled. */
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
    const delay = retryDelayOf(error);
    if (!controller?.signal.aborted)
      update(key, {
        error: error.message,
        retryAt: delay && Date.now() + delay,
        isRefused: isLasting(error),
      });
  };

  const { mutate: sendCancel } = useMutation({
    // An upload that has no job yet goes by its key. The whole file may have arrived, so only the server can
    // say whether it is too late.
    mutationFn: ({ key, job }: Task) => cancelOnServer(job?.id ?? key),
    retry: (_count, error) => retryDelayOf(error) !== undefined,
    retryDelay: (_count, error) => retryDelayOf(error) ?? 0,
    onSuccess: (job, task) => {
      if (job) onSuccess(job, task);
      else update(task.key, { isCancelled: true });
    },
    onError: (error, { key }) => update(key, { error: error.message, isCancelling: false }),
  });
  const cancelledKeys = useRef(new Set<string>());
  const cancel = (task: Task): void => {
    update(task.key, { isCancelling: true });
    cancelledKeys.current.add(task.key);
    task.controller?.abort();
    // A download that has no job yet is cancelled when it gets one.
    if (task.job ?? task.file) sendCancel(task);
  };

  const { mutate: upload } = useMutation({
    mutationFn: ({ key, file, encoding, controller: { signal } }: Upload) =>
      api.importFile(file, encoding, { key, signal, onProgress: (share) => update(key, { share }) }),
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
    async (name: string) => {
      const added = { key: randomKey(), name };
      setTasks((all) => [
        added,
        ...all
          .filter((task) => task.name !== name || !isLost(task.job))
          .map((task) => (!task.file && task.name === name ? { ...task, isDismissed: true } : task)),
      ]);
      const job = await download(added).catch(() => undefined);
      if (!job || !cancelledKeys.current.has(added.key)) return job;
      sendCancel({ ...added, job });
      return undefined;
    },
    [download, sendCancel],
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
      const added = { key: randomKey(), name: file.name, file, encoding, controller: new AbortController() };
      setTasks((all) => [added, ...all]);
      upload(added);
    }
  };
  const dismiss = ({ key }: Task): void => update(key, { isDismissed: true });
  return { tasks, sync, addFiles, cancel, dismiss, updateJobs };
}
