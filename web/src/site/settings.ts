// What scripts/site fixes when it builds the site.
import { ROOT } from "../common/location";

export interface Sites {
  chessCom: string;
  lichess: string;
  /** The pause before the second try of a request. */
  retryMs: number;
}

interface Settings {
  sites: Sites;
  /** Addresses relative to the site's folder. */
  engine: string;
  catalogue?: string;
  /** The script of a worker. */
  worker: string;
}

declare const SITE_SETTINGS: Settings;
export const SETTINGS = SITE_SETTINGS;

/** Names the database, locks and stored items. One origin may have several sites, of different versions. */
export const STORAGE_NAME = `dejaboard ${ROOT}`;
