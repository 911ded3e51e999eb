// Keeps the site's own files, so that it opens offline. It leaves all other requests alone.
import { clientsClaim } from "workbox-core";
import { precacheAndRoute, type PrecacheEntry } from "workbox-precaching";

declare const FILES: PrecacheEntry[];
declare function skipWaiting(): Promise<void>;

// A search is in the query, which thus never reaches the host.
precacheAndRoute(FILES, { ignoreURLParametersMatching: [/.*/] });
void skipWaiting();
clientsClaim();
