import { fileAddress } from "../common/location";
import { observable } from "../common/observable";

/** A newer version of the site has been stored, and a reload would start it. This page needs no file of its own again. */
export const hasUpdate = observable(false);

interface InstallPrompt extends Event {
  prompt: () => Promise<unknown>;
}

/** Set where the browser lets a page offer to be installed. The others have that in their menus. */
export const installPrompt = observable<InstallPrompt | undefined>(undefined);

export function keepForOfflineUse(): void {
  addEventListener("beforeinstallprompt", (event) => installPrompt.set(event as InstallPrompt));
  // A private window may have no service workers. The site then works, but only online.
  if (!("serviceWorker" in navigator)) return;
  let isControlled = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    hasUpdate.set(isControlled);
    isControlled = true;
  });
  navigator.serviceWorker.register(fileAddress("service-worker.js")).catch(() => undefined);
}
