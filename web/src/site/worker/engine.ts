// The types of what apps/worker/bindings.cpp exports. The engine takes text or bytes wherever it takes either.
import type { Job } from "../../api/schema";
import type { Range } from "../database";
import type { Sites } from "../settings";

/** What the engine calls. No method may throw, and a view of the engine's memory must not be kept. */
export interface Page {
  hasBlob: (name: string) => boolean;
  /** Returns why it failed, or an empty text. */
  readBlob: (name: string, offset: number, out: Uint8Array) => string;
  readFile: (offset: number, out: Uint8Array) => boolean;
  write: (bytes: Uint8Array) => void;
  readIndex: (segment: string, motif: string) => Uint8Array | string;
  writeIndex: (segment: string, motif: string, bytes: Uint8Array) => void;
  isStopped: () => boolean;
  showProgress: (job: string) => void;
  randomName: () => string;
}

export interface Call {
  method: string;
  path: string;
  parameters: [string, string][];
  body: string;
  file?: Blob;
}

export interface Reply<Body> {
  status: number;
  headers: Record<string, string>;
  body: Body;
}

export interface Changes {
  catalogue: string;
  /** The ids of all that it has. */
  collections: number[];
  added: File[];
  removed: string[];
}

export interface ImportOrder {
  job: Job;
  file: Blob;
  strict: boolean;
  encoding: string;
}

export interface DownloadOrder {
  job: Job;
  /** The games that the job added in a tab that has been closed. */
  added: number;
  sites: Sites;
  token: string;
  sitePauseMs: number;
}

export interface SiteRequest {
  url: string;
  headers: string[];
  body?: string;
  isHead: boolean;
  /** Whether the body of a 200 answer goes to `receive` as it comes. */
  isStream: boolean;
}

export interface SiteResponse {
  status: number;
  body: ArrayBuffer | string;
  lastModified: string;
  /** Why no whole answer came, or an empty text. */
  failure: string;
  timedOut: boolean;
  isPermanent: boolean;
  mayHideRefusal: boolean;
}

/** A job as JSON, and what it waits for. It has ended if there is neither a request nor a sleep. */
export interface Step {
  job: string;
  sitePauseMs: number;
  request?: SiteRequest;
  sleepMs?: number;
}

export interface Engine {
  /** These two return an error message, or an empty text. */
  open: (publishedCatalogue: string) => string;
  load: (catalogue: string, blobs: File[], collections: number[]) => string;
  takeChanges: () => Changes | undefined;

  beginCall: (call: Call) => void;
  /** Returns nothing while parts of the published games are missing. */
  runCall: () => Reply<Uint8Array<ArrayBuffer>> | undefined;
  missing: (granule: number) => Range[];
  supply: (file: string, offset: number, bytes: ArrayBuffer) => void;

  importFile: (order: ImportOrder) => void;
  startDownload: (order: DownloadOrder) => void;
  receive: (bytes: Uint8Array | string) => void;
  answer: (response: SiteResponse) => void;
  wake: () => void;
  noteSaved: () => Step;
  /** Cancels the job if `error` is empty, and returns its JSON. */
  abandon: (error: string) => string;
}
