// Runs the service's operations in the workers.
import type { ErrorBody } from "../api/schema";
import { Lane } from "./lane";
import { publishedCatalogue } from "./published/catalogue";
import { forgetAll } from "./published/presence";
import { finishCall } from "./published/rounds";
import type { Call, Reply } from "./worker/engine";

// The box and the board go on answering while a search runs, and no search waits for a mosaic or a backup.
const searchLane = new Lane();
const quickLane = new Lane();
const spareLane = new Lane(5000);
const LANES: Record<string, Lane> = {
  search: searchLane,
  examples: spareLane,
  export: spareLane,
  mosaics: spareLane,
  backup: spareLane,
};
const removalLane = new Lane(1);
quickLane.warmUp();
searchLane.warmUp();

async function damageIn(reply: Reply<Blob>): Promise<string | undefined> {
  const error = reply.status === 500 ? (JSON.parse(await reply.body.text()) as ErrorBody) : undefined;
  return error?.code === "damaged_library" ? error.message : undefined;
}

export async function callEngine(call: Call, signal: AbortSignal, asksFirst = false): Promise<Reply<Blob>> {
  const lane = LANES[call.path.replace("/api/v1/", "")] ?? quickLane;
  const attempt = (): Promise<Reply<Blob>> =>
    lane.run(async (api, stopAddress) => {
      const reply = (await api.call(call, stopAddress)) ?? (await finishCall(api, signal, asksFirst));
      const damage = await damageIn(reply);
      if (damage) {
        lane.reset();
        if ([...(await publishedCatalogue()).sizes.keys()].some((file) => damage.includes(file)))
          await forgetAll();
      }
      return reply;
    }, signal);
  const reply = await attempt();
  // Bytes may have come wrong, or another tab may have just merged a segment away.
  return (await damageIn(reply)) ? attempt() : reply;
}

/** For a call that changes the visitor's library. */
export const changeLibrary = (call: Call): Promise<Reply<Blob>> =>
  removalLane.run((api, stopAddress) => api.change(call, stopAddress) as Promise<Reply<Blob>>);
