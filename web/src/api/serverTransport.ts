// How requests reach a server.
import { credentials } from "./credentials";
import { ApiError, unreachable } from "./errors";
import type { Transport } from "./transport";

function withCredentials(request: Request): Headers {
  return new Headers({ ...credentials(), ...Object.fromEntries(request.headers) });
}

/** Reads the whole response before returning it, because the connection can also break in the middle. */
async function send(request: Request): Promise<Response> {
  try {
    const response = await fetch(request, { headers: withCredentials(request) });
    return new Response(await response.blob(), response);
  } catch {
    request.signal.throwIfAborted();
    throw unreachable();
  }
}

/** Sends `file` as the request's body. Unlike fetch, XMLHttpRequest reports an upload's progress. */
function upload(request: Request, file: File, onProgress?: (share: number) => void): Promise<Response> {
  return new Promise((resolve, reject) => {
    request.signal.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open(request.method, request.url);
    withCredentials(request).forEach((value, name) => xhr.setRequestHeader(name, value));
    xhr.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    xhr.onload = () => {
      const headers = { "Retry-After": xhr.getResponseHeader("Retry-After") ?? "" };
      resolve(new Response(xhr.responseText, { status: xhr.status, headers }));
    };
    xhr.onerror = xhr.onabort = () => {
      const causes = "It may be a folder or too large, or Dejaboard has stopped.";
      reject(new ApiError(`${file.name} could not be sent. ${causes}`, 0));
    };
    request.signal.addEventListener("abort", () => xhr.abort());
    xhr.send(file);
  });
}

export const serverTransport: Transport = { send, upload };
