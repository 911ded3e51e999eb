import { credentials } from "./credentials";
import { ApiError, refusal, unreachable } from "./errors";
import type {
  Access,
  Collection,
  ConvertRequest,
  Counted,
  Diagram,
  Job,
  Mosaic,
  Motif,
  Replay,
  Results,
  SearchRequest,
  Side,
} from "./types";

interface Asking {
  method?: string;
  body?: object;
  signal?: AbortSignal;
  token?: string;
}

/** Reads the whole answer, since the connection may also break in the middle of it. */
async function send(
  path: string,
  { body, method = body ? "POST" : "GET", signal, token }: Asking = {},
): Promise<Blob> {
  const headers = { ...credentials(token), ...(body && { "Content-Type": "application/json" }) };
  const [response, content] = await fetch(path, {
    method,
    signal,
    headers,
    body: body && JSON.stringify(body),
  })
    .then(async (head) => [head, await head.blob()] as const)
    .catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw refusal(response.status, await content.text(), response.headers.get("Retry-After"));
  return content;
}

async function json<Answer>(path: string, asking?: Asking): Promise<Answer> {
  return JSON.parse(await (await send(`/api/v1${path}`, asking)).text()) as Answer;
}

const within = (collections: string[], more: Record<string, string> = {}): string =>
  new URLSearchParams([...collections.map((name) => ["in", name]), ...Object.entries(more)]).toString();

export interface Transfer {
  signal: AbortSignal;
  onProgress?: (share: number) => void;
}

/** Unlike fetch, XMLHttpRequest tells how far an upload has come. */
function upload<Answer>(
  path: string,
  query: Record<string, string>,
  file: File,
  transfer: Transfer,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/v1${path}?${new URLSearchParams({ ...query, name: file.name }).toString()}`);
    for (const [name, value] of Object.entries(credentials())) request.setRequestHeader(name, value);
    request.upload.onprogress = (event) => transfer.onProgress?.(event.loaded / event.total);
    request.onload = () => {
      if (request.status < 300) resolve(JSON.parse(request.responseText) as Answer);
      else reject(refusal(request.status, request.responseText, request.getResponseHeader("Retry-After")));
    };
    request.onerror = request.onabort = () => {
      reject(
        new ApiError(
          `${file.name} could not be sent. It may be a folder or too large, or Dejaboard has stopped.`,
          0,
        ),
      );
    };
    transfer.signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

export const api = {
  access: (token?: string): Promise<Access> => json("/access", { token }),
  search: (body: SearchRequest, signal?: AbortSignal): Promise<Results> => json("/search", { body, signal }),
  hitsAs: (body: SearchRequest, format: string): Promise<Blob> =>
    send("/api/v1/search", { body: { ...body, format } }),
  game: (id: string, collections: string[], signal: AbortSignal): Promise<Replay> =>
    json(`/games/${encodeURIComponent(id)}?${within(collections)}`, { signal }),
  names: async (
    kind: "players" | "openings",
    text: string,
    collections: string[],
    signal: AbortSignal,
  ): Promise<Counted[]> =>
    (
      await json<Record<typeof kind, Counted[]>>(`/${kind}?${within(collections, { q: text, limit: "8" })}`, {
        signal,
      })
    )[kind],
  motifs: (): Promise<{ motifs: Motif[] }> => json("/motifs"),
  collections: (accounts: string[]): Promise<{ collections: Collection[] }> =>
    json(`/collections?${within(accounts)}`),
  remove: (name: string): Promise<unknown> =>
    json(`/collections?name=${encodeURIComponent(name)}`, { method: "DELETE" }),
  sync: (account: string): Promise<Job> => json("/syncs", { body: { account } }),
  importFile: (file: File, encoding: string, transfer: Transfer): Promise<Job> =>
    upload("/imports", { ...(encoding && { encoding }) }, file, transfer),
  jobs: (): Promise<{ jobs: Job[] }> => json("/jobs"),
  job: (id: string): Promise<Job> => json(`/jobs/${id}`),
  cancel: (id: string): Promise<Job> => json(`/jobs/${id}`, { method: "DELETE" }),
  convert: (body: ConvertRequest, signal: AbortSignal): Promise<Diagram> =>
    json("/convert", { body, signal }),
  picture: (request: ConvertRequest, to: "svg" | "png", side: Side): Promise<Blob> =>
    send("/api/v1/convert", { body: { ...request, to, side } }),
  mosaic: (file: File, size: string, transfer: Transfer): Promise<Mosaic> =>
    upload("/mosaics", { details: "true", ...(size && { size }) }, file, transfer),
  example: async (path: string, name: string): Promise<File> =>
    new File([await send(`/examples/${path}`)], name),
};
