import { useCallback, useEffect, useState } from "react";
import { api } from "../api/client";
import { ApiError, messageOf } from "../api/errors";
import type { Job } from "../api/types";
import { isActive, isUnsent, taskOf, type Task } from "./tasks";

export interface Tasks {
  /** Newest first. */
  tasks: Task[];
  /** Gives nothing if the server refused. */
  sync: (account: string) => Promise<Job | undefined>;
  /** `encoding` is empty unless the user chose one. */
  addFiles: (files: File[], encoding: string) => void;
  update: (key: string, changes: Partial<Task>) => void;
  /** Takes the jobs' latest states, and makes a task of each active one that was started elsewhere. */
  note: (jobs: Job[]) => void;
}

let tasksMade = 0;
const newKey = (): string => String(++tasksMade);

/** Sends files one at a time, and waits while the server's queue is full. `onJob` is told of each new job. */
export function useTasks(onJob: () => void): Tasks {
  const [tasks, setTasks] = useState<Task[]>([]);
  const update = useCallback(
    (key: string, changes: Partial<Task>) =>
      setTasks((all) => all.map((task) => (task.key === key ? { ...task, ...changes } : task))),
    [],
  );
  const started = useCallback(
    (key: string, job: Job) => {
      // A poll may have seen the job first.
      setTasks((all) => all.filter((task) => task.file ?? (task.key === key || task.job?.id !== job.id)));
      update(key, { job, name: job.file ?? job.collection });
      onJob();
    },
    [update, onJob],
  );

  const next = tasks.filter((task) => task.file && isUnsent(task)).at(-1);
  const { key, file, encoding = "" } = next ?? {};
  useEffect(() => {
    if (!key || !file) return;
    const controller = new AbortController();
    let timer = 0;
    const send = (): void => {
      api
        .importFile(file, encoding, {
          signal: controller.signal,
          onProgress: (share) => update(key, { share }),
        })
        .then(
          (job) => started(key, job),
          (error: unknown) => {
            if (controller.signal.aborted) return;
            if (error instanceof ApiError && error.retryAfter)
              timer = window.setTimeout(send, 1000 * error.retryAfter);
            else update(key, { refusal: messageOf(error) });
          },
        );
    };
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn, { signal: controller.signal });
    send();
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, file, encoding, update, started]);

  const sync = useCallback(
    async (name: string) => {
      const own = newKey();
      setTasks((all) => [
        { key: own, name },
        ...all.map((task) => (!task.file && task.name === name ? { ...task, isDismissed: true } : task)),
      ]);
      try {
        const job = await api.sync(name);
        started(own, job);
        return job;
      } catch (error) {
        update(own, { refusal: messageOf(error) });
        return undefined;
      }
    },
    [started, update],
  );

  const note = useCallback(
    (jobs: Job[]): void =>
      setTasks((all) => [
        ...jobs.filter((job) => isActive(job) && !all.some((task) => task.job?.id === job.id)).map(taskOf),
        // An answer that was overtaken must not bring an ended job back to life.
        ...all.map((task) =>
          task.job && isActive(task.job)
            ? { ...task, job: jobs.find(({ id }) => id === task.job?.id) ?? task.job }
            : task,
        ),
      ]),
    [],
  );

  const addFiles = (files: File[], chosen: string): void => {
    const added = files.map((each) => ({ key: newKey(), name: each.name, file: each, encoding: chosen }));
    setTasks((all) => [...added.reverse(), ...all]);
  };
  return { tasks, sync, addFiles, update, note };
}
