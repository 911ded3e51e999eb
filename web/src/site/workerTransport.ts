// Answers the HTTP API in the page. What a server does itself is done here, and the rest by the engine's service.
import { ApiError } from "../api/errors";
import type { Access, Job, Search } from "../api/schema";
import type { Transport } from "../api/transport";
import { callEngine, changeLibrary } from "./calls";
import { allJobs, jobWithId } from "./jobs/records";
import { cancelJob, cancelJobsOf, submitDownload, submitImport } from "./jobs/runner";
import { paintAsPng } from "./painting";
import { paintAsPdf } from "./printing";
import { publishedCatalogue } from "./published/catalogue";
import { bytesLacking, noteWhatIsHere } from "./published/presence";
import { fetchSiteFile } from "./siteFile";
import type { Call, Reply } from "./worker/engine";

const API = "/api/v1";
const ACCESS: Access = { mode: "private", may_change: true, holds_token: true, limits: null };

const json = (value: unknown, status = 200): Response =>
  new Response(`${JSON.stringify(value)}\n`, { status, headers: { "Content-Type": "application/json" } });

function jobResponse(job: Job | undefined): Response {
  const message = "there is no such job";
  return job
    ? json(job)
    : json({ code: "unknown_job", message, field: null, parts: [{ text: message }] }, 404);
}

async function responseOf({ status, headers, body }: Reply<Blob>): Promise<Response> {
  const type = headers["Content-Type"];
  const paint = type === "image/png" ? paintAsPng : type === "application/pdf" ? paintAsPdf : undefined;
  return new Response(paint ? await paint(body) : body, { status, headers });
}

/** Has the service check an import or a sync, and then runs the job that it returns. */
async function submit(call: Call, signal: AbortSignal, run: (job: Job) => Promise<Job>): Promise<Response> {
  const reply = await callEngine(call, signal);
  if (reply.status !== 202) return responseOf(reply);
  const job = JSON.parse(await reply.body.text()) as Job;
  signal.throwIfAborted();
  return json(await run(job), 202);
}

/** The examples for a scope in which making them would fetch most of the published games. */
async function publishedExamples(scope: string[]): Promise<string[] | undefined> {
  if (bytesLacking.get() === 0) return undefined;
  const { collections, examples } = await publishedCatalogue();
  const isInScope = (name: string): boolean => scope.length === 0 || scope.includes(name);
  if (!collections.some(isInScope)) return undefined;
  return collections.every(isInScope) ? examples : [];
}

async function answer(request: Request, isFromApp: boolean, uploaded?: Blob): Promise<Response> {
  const { method, signal } = request;
  const { pathname, searchParams } = new URL(request.url);
  if (!pathname.startsWith(`${API}/`)) return fetchSiteFile(request.url);
  const [, resource, id] = pathname.slice(API.length).split("/");
  const route = `${method} ${resource ?? ""}${id ? " id" : ""}`;
  const takesFile = ["POST imports", "POST mosaics", "POST scan"].includes(route);
  const file = takesFile ? (uploaded ?? (await request.blob())) : undefined;
  const path = decodeURIComponent(pathname);
  const call = { method, path, parameters: [...searchParams], file, body: file ? "" : await request.text() };

  switch (route) {
    case "GET access":
      return json(ACCESS);
    case "GET jobs":
      return json({ jobs: allJobs() });
    case "GET jobs id":
      return jobResponse(jobWithId(id ?? ""));
    case "DELETE jobs id":
      return jobResponse(await cancelJob(id ?? ""));
    case "POST syncs":
      return submit(call, signal, submitDownload);
    case "POST imports":
      return submit(call, signal, (job) => submitImport(job, file ?? new Blob(), searchParams));
    case "DELETE collections":
      await cancelJobsOf(searchParams.get("name") ?? "");
      return responseOf(await changeLibrary(call));
    case "GET collections":
      await noteWhatIsHere();
      break;
    case "GET examples": {
      const examples = await publishedExamples(searchParams.getAll("in"));
      if (examples) return json({ examples });
      break;
    }
  }
  // The user who chooses to download a file expects it to take what it takes.
  const asksFirst = isFromApp && route === "POST search" && !(JSON.parse(call.body) as Search).format;
  return responseOf(await callEngine(call, signal, asksFirst));
}

/** Like fetch, this gives up as soon as the request is aborted. The worker may take a moment longer. */
function send(request: Request, isFromApp: boolean, file?: File): Promise<Response> {
  return new Promise((resolve, reject) => {
    request.signal.addEventListener("abort", () => reject(request.signal.reason as Error));
    answer(request, isFromApp, file).then(resolve, (error: unknown) =>
      reject(error instanceof ApiError ? error : new ApiError((error as Error).message, 500)),
    );
  });
}

export const workerTransport: Transport = {
  send: (request) => send(request, true),
  upload: (request, file) => send(request, true, file),
};

/** `fetch` for the HTTP API, for scripts and the console. */
export const fetchFromEngine = (address: string, init?: RequestInit): Promise<Response> =>
  send(new Request(address, init), false);
