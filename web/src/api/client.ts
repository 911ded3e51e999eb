// The API's operations. `npm run types` generates their types, in schema.d.ts, from apps/server/openapi.yaml.
import createClient from "openapi-fetch";
import { fileAddress } from "../common/location";
import { credentials, visitorHeader } from "./credentials";
import { errorFrom } from "./errors";
import type {
  Access,
  Collection,
  Conversion,
  Counts,
  DetailedMosaic,
  Diagram,
  ExploredLine,
  Export,
  Job,
  Motif,
  paths,
  Replay,
  Results,
  ScannedBoard,
  Search,
  SharedPlace,
  Sharing,
  Side,
  Understanding,
} from "./schema";
import { send, upload } from "./transport";

const client = createClient<paths, "application/json">({ baseUrl: "/api/v1", fetch: send });

/** Returns a successful response's body, or throws an ApiError. */
async function bodyOf<Body>(
  call: Promise<{ data?: Body; error?: unknown; response: Response }>,
): Promise<Body> {
  const { data, error, response } = await call;
  if (data === undefined) throw errorFrom(response, error);
  return data;
}

export interface Transfer {
  signal: AbortSignal;
  onProgress?: (share: number) => void;
}

/** The options of a call whose body is a file. The transport sends the file itself. */
const uploading = (file: File, { signal, onProgress }: Transfer) => ({
  body: file,
  bodySerializer: () => undefined,
  fetch: (request: Request) => upload(request, file, onProgress),
  signal,
});

export const api = {
  /** With `token`, asks what that token allows instead of the stored one. */
  access: (token?: string): Promise<Access> => bodyOf(client.GET("/access", { headers: credentials(token) })),

  search: (body: Search, signal: AbortSignal): Promise<Results> =>
    bodyOf(client.POST("/search", { body, signal })),

  understand: (body: Search, signal?: AbortSignal): Promise<Understanding> =>
    bodyOf(client.POST("/understand", { body, signal })),

  sentences: async (scope: string[], signal: AbortSignal): Promise<string[]> =>
    (await bodyOf(client.GET("/examples", { params: { query: { in: scope } }, signal }))).examples,

  /** The hits as a file, in the request's `format`. */
  searchAsFile: (body: Search): Promise<Blob> => bodyOf(client.POST("/search", { body, parseAs: "blob" })),

  exportHits: (body: Export): Promise<Blob> => bodyOf(client.POST("/export", { body, parseAs: "blob" })),

  game: (id: string, scope: string[], signal: AbortSignal): Promise<Replay> =>
    bodyOf(client.GET("/games/{id}", { params: { path: { id }, query: { in: scope } }, signal })),

  replay: (pgn: string, signal: AbortSignal): Promise<Replay> =>
    bodyOf(client.POST("/replay", { body: { pgn }, signal })),

  share: (body: SharedPlace, signal: AbortSignal): Promise<Sharing> =>
    bodyOf(client.POST("/share", { body, signal })),

  async names(
    kind: "players" | "openings",
    q: string,
    scope: string[],
    signal: AbortSignal,
  ): Promise<Counts> {
    const query = { q, in: scope, limit: 8 };
    if (kind === "openings")
      return (await bodyOf(client.GET("/openings", { params: { query }, signal }))).openings;
    const params = { query: { ...query, complete: true } };
    return (await bodyOf(client.GET("/players", { params, signal }))).players;
  },

  motifs: async (): Promise<Motif[]> => (await bodyOf(client.GET("/motifs"))).motifs,

  collections: async (accounts: string[]): Promise<Collection[]> =>
    (await bodyOf(client.GET("/collections", { params: { query: { in: accounts } } }))).collections,

  remove: (name: string): Promise<unknown> =>
    bodyOf(client.DELETE("/collections", { params: { query: { name } } })),

  sync: (account: string): Promise<Job> =>
    bodyOf(client.POST("/syncs", { body: { account }, headers: visitorHeader() })),

  /** `key` is a random text, by which `cancel` finds the upload before its job's id is known. */
  importFile(file: File, encoding: string, transfer: Transfer & { key: string }): Promise<Job> {
    const query = { name: file.name, encoding: encoding || undefined };
    const headers = { "dejaboard-upload": transfer.key };
    return bodyOf(client.POST("/imports", { params: { query }, headers, ...uploading(file, transfer) }));
  },

  jobs: async (): Promise<Job[]> => (await bodyOf(client.GET("/jobs"))).jobs,

  job: (id: string): Promise<Job> => bodyOf(client.GET("/jobs/{id}", { params: { path: { id } } })),

  cancel: (id: string): Promise<Job> =>
    bodyOf(client.DELETE("/jobs/{id}", { params: { path: { id } }, headers: visitorHeader() })),

  line: (body: { board: string; ahead?: string }, signal: AbortSignal): Promise<ExploredLine> =>
    bodyOf(client.POST("/line", { body, signal })),

  /** Without `to`, the response has every notation. */
  convert: async (body: Omit<Conversion, "to">, signal: AbortSignal): Promise<Diagram> =>
    (await bodyOf(client.POST("/convert", { body, signal }))) as Diagram,

  picture: (body: Conversion & { to: "svg" | "png" }): Promise<Blob> =>
    bodyOf(client.POST("/convert", { body, parseAs: "blob" })),

  async scan(
    { width, height, pixels }: { width: number; height: number; pixels: File },
    hints: { corners?: string; bottom?: Side },
    signal: AbortSignal,
  ): Promise<ScannedBoard[]> {
    const params = { query: { width, height, ...hints } };
    return (await bodyOf(client.POST("/scan", { params, ...uploading(pixels, { signal }) }))).boards;
  },

  async mosaic(file: File, size: string, transfer: Transfer): Promise<DetailedMosaic> {
    const query = { name: file.name, size: size || undefined, details: true };
    return (await bodyOf(
      client.POST("/mosaics", { params: { query }, ...uploading(file, transfer) }),
    )) as DetailedMosaic;
  },

  /** One of the example files that are served beside the app. */
  async example(path: string, name: string): Promise<File> {
    const response = await send(new Request(fileAddress(`examples/${path}`)));
    if (!response.ok) throw errorFrom(response);
    return new File([await response.blob()], name);
  },
};
