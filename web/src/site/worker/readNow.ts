declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Fills `out` from a blob, without returning to the event loop. Returns why it could not, or an empty text. */
export function readNow(blob: Blob | undefined, offset: number, out: Uint8Array): string {
  if (!blob) return "it is missing";
  try {
    const bytes = new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + out.length));
    out.set(new Uint8Array(bytes));
    return bytes.byteLength === out.length ? "" : "it is too short";
  } catch (error) {
    return String(error);
  }
}
