import { useCallback, useEffect, useState } from "react";
import { api, ApiError } from "../api/client";
import type { Collection, Job } from "../api/types";
import { messageOf } from "../common/useAnswer";

/** A file on its way to the server, before it is a job. */
export interface Sending {
  file: File;
  share: number;
  cancel: () => void;
}

export interface Library {
  /** Undefined until the server has answered. */
  collections?: Collection[];
  jobs: Job[];
  /** The jobs that were started, or were still running, since the app was opened. */
  watched: string[];
  sending: Sending[];
  needsToken: boolean;
  fault?: string;
  /** Why the last thing that the user asked for did not work. */
  refusal?: string;
  refresh: () => void;
  sync: (account: string) => void;
  /** `encoding` is empty unless the user chose one. */
  addFiles: (files: File[], encoding: string) => void;
  addExamples: () => void;
  cancel: (job: Job) => void;
  dismiss: (job: Job) => void;
  remove: (name: string) => void;
}

type Known = Pick<Library, "collections" | "jobs" | "needsToken" | "fault">;

export const isActive = (job: Job): boolean => job.state === "queued" || job.state === "running";

/** Follows the server's collections and jobs: closely while a job runs, and idly for the command line's changes. */
export function useLibrary(): Library {
  const [known, setKnown] = useState<Known>({ jobs: [], needsToken: false });
  const [watched, setWatched] = useState<string[]>([]);
  const [sending, setSending] = useState<Sending[]>([]);
  const [refusal, setRefusal] = useState<string>();
  const [round, setRound] = useState(0);
  const refresh = useCallback(() => setRound((count) => count + 1), []);

  useEffect(() => {
    let timer: number | undefined;
    const stale = new AbortController();
    const poll = async (): Promise<void> => {
      // Jobs first, so that the games of a job that has ended are among the collections.
      const { jobs } = await api.jobs();
      const { collections } = await api.collections();
      if (stale.signal.aborted) return;
      setKnown({ jobs, collections, needsToken: false });
      setWatched((ids) => [...new Set([...ids, ...jobs.filter(isActive).map((job) => job.id)])]);
      timer = window.setTimeout(refresh, jobs.some(isActive) ? 400 : 5000);
    };
    poll().catch((error: unknown) => {
      if (stale.signal.aborted) return;
      const needsToken = error instanceof ApiError && error.status === 401;
      setKnown((old) => ({ ...old, needsToken, fault: messageOf(error) }));
      if (!needsToken) timer = window.setTimeout(refresh, 2000);
    });
    return () => {
      stale.abort();
      clearTimeout(timer);
    };
  }, [round, refresh]);

  const attempt = (work: Promise<unknown>): void => {
    setRefusal(undefined);
    void work.catch((error: unknown) => setRefusal(messageOf(error))).finally(refresh);
  };
  const watch = (job: Job): void => setWatched((ids) => [...ids, job.id]);

  const send = async (file: File, encoding = ""): Promise<void> => {
    const controller = new AbortController();
    setSending((all) => [...all, { file, share: 0, cancel: () => controller.abort() }]);
    const onProgress = (share: number): void =>
      setSending((all) => all.map((each) => (each.file === file ? { ...each, share } : each)));
    try {
      watch(await api.importFile(file, encoding, { signal: controller.signal, onProgress }));
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    } finally {
      setSending((all) => all.filter((each) => each.file !== file));
    }
  };

  return {
    ...known,
    watched,
    sending,
    refusal,
    refresh,
    sync: (account) => attempt(api.sync(account).then(watch)),
    addFiles: (files, encoding) => {
      for (const file of files) attempt(send(file, encoding));
    },
    addExamples: () => attempt(api.example("classics.pgn", "Classic games.pgn").then(send)),
    cancel: (job) => attempt(api.cancel(job.id)),
    dismiss: (job) => setWatched((ids) => ids.filter((id) => id !== job.id)),
    remove: (name) => attempt(api.remove(name)),
  };
}
