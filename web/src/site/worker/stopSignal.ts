const POLL_MS = 50;
/** A poll waits for another process, which may be busy. The polls take at most this share of the time. */
const POLL_SHARE = 0.05;

/**
 * Tells running code that the page has cancelled it. A busy worker gets no messages, and shared memory needs headers
 * that static hosts cannot set. So the page makes a blob's address, and revokes it to say "stop".
 */
export class StopSignal {
  private readonly controller = new AbortController();
  private nextPoll = performance.now() + POLL_MS;

  constructor(private readonly address: string) {}

  /** For the work that is asynchronous. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  stop(): void {
    this.controller.abort();
  }

  isStopped(): boolean {
    const start = performance.now();
    if (start >= this.nextPoll) {
      try {
        const request = new XMLHttpRequest();
        request.open("GET", this.address, false);
        request.send();
      } catch {
        this.stop();
      }
      this.nextPoll = start + Math.max(POLL_MS, (performance.now() - start) / POLL_SHARE);
    }
    return this.signal.aborted;
  }
}
