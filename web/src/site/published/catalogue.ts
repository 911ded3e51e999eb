import { fileAddress } from "../../common/location";
import { loadedOnce } from "../loadedOnce";
import { SETTINGS } from "../settings";
import { fetchSiteFile } from "../siteFile";

export interface PublishedCatalogue {
  /** For the engine. It is empty if the site has no games. */
  text: string;
  collections: string[];
  /** The size of each file, by its name. */
  sizes: Map<string, number>;
  bytes: number;
  examples: string[];
}

interface CatalogueJson {
  collections: { name: string; segments: { file: string; bytes: number }[] }[];
  examples: string[];
}

async function load(): Promise<PublishedCatalogue> {
  if (!SETTINGS.catalogue) return { text: "", collections: [], sizes: new Map(), bytes: 0, examples: [] };
  const text = await (await fetchSiteFile(fileAddress(SETTINGS.catalogue))).text();
  const { collections, examples } = JSON.parse(text) as CatalogueJson;
  const sizes = new Map(
    collections.flatMap(({ segments }) => segments.map(({ file, bytes }) => [file, bytes])),
  );
  const bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  return { text, collections: collections.map(({ name }) => name), sizes, bytes, examples };
}

/** What the site says about the games that it publishes. */
export const publishedCatalogue = loadedOnce(load);
