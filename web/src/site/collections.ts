import type { Library } from "../library/useLibrary";

export const hasOwnGames = ({ collections = [] }: Library): boolean =>
  collections.some(({ published, games }) => !published && games > 0);

export const publishedBytes = ({ collections = [] }: Library): number =>
  collections.reduce((sum, { published, bytes }) => sum + (published ? bytes : 0), 0);
