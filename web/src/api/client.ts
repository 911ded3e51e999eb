import { labelOf } from "./labels";
import type {
  Collection,
  ConvertRequest,
  Diagram,
  Job,
  Mosaic,
  Motif,
  Refusal,
  Replay,
  Results,
  SearchRequest,
  Side,
} from "./types";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

const TOKEN_KEY = "dejaboard-token";
const UNREACHABLE = "Dejaboard does not answer. Is it still running?";

export const setToken = (token: string): void => localStorage.setItem(TOKEN_KEY, token);

function authorisation(): Record<string, string> {
  const token = localStorage.getItem(TOKEN_KEY);
  return token ? { Authorization: `Bearer ${token}` } : {};
}

function refusal(status: number, body: string): ApiError {
  try {
    const { parts } = JSON.parse(body) as Refusal;
    // A pattern's error is shown beside the pattern, so it needs no name.
    const shown = parts[0]?.field === "pattern" && parts[1]?.text === ": " ? parts.slice(2) : parts;
    return new ApiError(shown.map(({ field, text }) => (field ? labelOf(field) : text)).join(""), status);
  } catch {
    return new ApiError(`The server answered with status ${status}.`, status);
  }
}

async function send(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/api/v1${path}`, {
    method,
    signal,
    headers: { ...authorisation(), ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(UNREACHABLE, 0);
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  return response;
}

async function json<Answer>(
  method: string,
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Answer> {
  return (await (await send(method, path, body, signal)).json()) as Answer;
}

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
    for (const [name, value] of Object.entries(authorisation())) request.setRequestHeader(name, value);
    request.upload.onprogress = (event) => transfer.onProgress?.(event.loaded / event.total);
    request.onload = () => {
      if (request.status < 300) resolve(JSON.parse(request.responseText) as Answer);
      else reject(refusal(request.status, request.responseText));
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
  search: (request: SearchRequest, signal: AbortSignal): Promise<Results> =>
    json("POST", "/search", request, signal),
  game: (id: string, signal: AbortSignal): Promise<Replay> =>
    json("GET", `/games/${encodeURIComponent(id)}`, undefined, signal),
  motifs: (): Promise<{ motifs: Motif[] }> => json("GET", "/motifs"),
  collections: (): Promise<{ collections: Collection[] }> => json("GET", "/collections"),
  remove: (name: string): Promise<unknown> => json("DELETE", `/collections?name=${encodeURIComponent(name)}`),
  sync: (account: string): Promise<Job> => json("POST", "/syncs", { account }),
  importFile: (file: File, encoding: string, transfer: Transfer): Promise<Job> =>
    upload("/imports", { ...(encoding && { encoding }) }, file, transfer),
  jobs: (): Promise<{ jobs: Job[] }> => json("GET", "/jobs"),
  cancel: (id: string): Promise<Job> => json("DELETE", `/jobs/${id}`),
  convert: (request: ConvertRequest, signal: AbortSignal): Promise<Diagram> =>
    json("POST", "/convert", request, signal),
  picture: async (request: ConvertRequest, to: "svg" | "png", side: Side): Promise<Blob> =>
    (await send("POST", "/convert", { ...request, to, side })).blob(),
  mosaic: (file: File, size: string, transfer: Transfer): Promise<Mosaic> =>
    upload("/mosaics", { details: "true", ...(size && { size }) }, file, transfer),
  example: async (path: string, name: string): Promise<File> =>
    new File([await (await fetch(`/examples/${path}`)).blob()], name),
};
