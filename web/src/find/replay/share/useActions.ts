import { useEffect, useRef, useState } from "react";
import { copy } from "../../../common/CopyButton";
import { download } from "../../../common/download";

/** How the last action went. */
export interface Outcome {
  message?: string;
  error?: string;
  /** From 0 to 1, while a file is being made. */
  progress?: number;
  /** A text that the browser would not copy. */
  uncopied?: string;
}

type Make = (onProgress: (share: number) => void, signal: AbortSignal) => Promise<Blob | string> | string;

interface Actions {
  outcome: Outcome;
  copyText: (what: string, text: string) => void;
  /** A second file takes the place of one that is still being made, and closing the dialog gives it up. */
  saveFile: (name: string, make: Make) => void;
}

export function useActions(): Actions {
  const [outcome, setOutcome] = useState<Outcome>({});
  const making = useRef<AbortController>(null);
  useEffect(() => () => making.current?.abort(), []);

  const copyText = (what: string, text: string): void =>
    void copy(text).then(
      () => setOutcome({ message: `Copied the ${what}.` }),
      () => setOutcome({ error: `The browser would not copy the ${what}, so here it is.`, uncopied: text }),
    );

  const saveFile = async (name: string, make: Make): Promise<void> => {
    making.current?.abort();
    const { signal } = (making.current = new AbortController());
    setOutcome({ progress: 0 });
    try {
      const content = await make((progress) => setOutcome((old) => ({ ...old, progress })), signal);
      signal.throwIfAborted();
      download(name, content);
      setOutcome({ message: `Saved “${name}”.` });
    } catch (error) {
      if (!signal.aborted) setOutcome({ error: (error as Error).message });
    }
  };
  return { outcome, copyText, saveFile: (name, make) => void saveFile(name, make) };
}
