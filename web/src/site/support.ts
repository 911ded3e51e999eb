// The smallest modules that need each of the two features.
const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
const WITH_SIMD = [...HEADER, 1, 5, 1, 96, 0, 1, 123];
const WITH_EXCEPTIONS = [...HEADER, 1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];

const NEWER = "Please use Chrome or Edge 100, Firefox 102, Safari 16.4, or anything later.";

function allowsStorage(): boolean {
  try {
    return localStorage.length >= 0 && Boolean(indexedDB);
  } catch {
    return false;
  }
}

/** Returns why the site cannot run here, or nothing if it can. */
export function missingSupport(): string | undefined {
  if (location.protocol === "file:")
    return "Dejaboard cannot run from a file. Put its folder on a web host, and open it from there.";
  if (!isSecureContext)
    return "Dejaboard needs an address that begins with https, since browsers give other pages no safe storage.";
  if (!("WebAssembly" in globalThis))
    return `Dejaboard needs WebAssembly, which this browser lacks or has turned off, as a lockdown mode does. ${NEWER}`;
  const validates = (bytes: number[]): boolean => WebAssembly.validate(new Uint8Array(bytes));
  if (![WITH_SIMD, WITH_EXCEPTIONS].every(validates))
    return `This browser is too old for Dejaboard, which needs WebAssembly with SIMD and exceptions. ${NEWER}`;
  if (!allowsStorage())
    return "Dejaboard keeps your games in the browser, which does not let this site store anything. Please allow it to.";
  if (!("locks" in navigator) || !["Worker", "BroadcastChannel"].every((name) => name in globalThis))
    return `This browser is too old for Dejaboard, which needs workers and Web Locks. ${NEWER}`;
  return undefined;
}
