import { readFileSync } from "node:fs";

export const CLASSICS = readFileSync("../examples/classics.pgn", "utf8");

/** The 16 classic games over and over, each time between other players in another year. */
export const manyGames = (times: number, first = 0) =>
  Array.from({ length: times }, (_, index) => first + index)
    .map((number) =>
      CLASSICS.replace(/\[(White|Black) "/g, `$&P${number}`).replace(
        /\[Date "\d+/g,
        `[Date "${1000 + number}`,
      ),
    )
    .join("\n");
