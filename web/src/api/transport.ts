/** How a request reaches the service: over HTTP, or in the static site's own workers. */
export interface Transport {
  send: (request: Request) => Promise<Response>;
  /** Sends `file` as the request's body. */
  upload: (request: Request, file: File, onProgress?: (share: number) => void) => Promise<Response>;
}

let chosen: Transport;

/** Call it before the first request. */
export const chooseTransport = (transport: Transport): void => void (chosen = transport);

export const send: Transport["send"] = (request) => chosen.send(request);
export const upload: Transport["upload"] = (request, file, onProgress) =>
  chosen.upload(request, file, onProgress);
