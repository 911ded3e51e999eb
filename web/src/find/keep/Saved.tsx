import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api } from "../../api/client";
import type { Hit } from "../../api/schema";
import { Link } from "../../common/Link";
import { Problem } from "../../common/Problem";
import { counted } from "../../common/words";
import { keyOf, setTicks, tickOf, useTicks, whereIn, type Tick } from "./ticks";

/** What the collection's card shows for each of these games, by id. An import's report counts only records. */
async function cardsIn(collection: string, ticks: Tick[], signal: AbortSignal): Promise<Map<string, Hit>> {
  const cards = new Map<string, Hit>();
  for (const game of new Set(ticks.map(({ place }) => place.id))) {
    const { hits } = await api.search(
      { pattern: "", game, in: [collection], saved: true, browse: true },
      signal,
    );
    if (hits[0]) cards.set(game, hits[0]);
  }
  return cards;
}

function headlineOf(saved: number, all: number): string {
  if (saved === all) return `${counted(all, "position")} ${all === 1 ? "is" : "are"} saved`;
  return saved === 0
    ? "No position was saved"
    : `${saved} of ${all} positions ${saved === 1 ? "is" : "are"} saved`;
}

interface Props {
  /** The id of the import, which has ended. */
  job: string;
  collection: string;
  /** Those that the user asked to save. */
  ticks: Tick[];
  onOpen: () => void;
}

/** Says which of the ticked positions a collection now has, and why it lacks the others. */
export function Saved({ job, collection, ticks, onOpen }: Props): ReactElement {
  const ticked = useTicks();
  const { data, error, refetch } = useQuery({
    queryKey: ["saved", job],
    queryFn: ({ signal }) => cardsIn(collection, ticks, signal),
    gcTime: 0,
  });
  if (!data)
    return error ? (
      <Problem message={error.message} onRetry={() => void refetch()} />
    ) : (
      <p className="quiet">Saving…</p>
    );

  const savedKeys = new Set([...data.values()].map((hit) => keyOf(tickOf(hit))));
  const isUnsaved = (tick: Tick): boolean => !savedKeys.has(keyOf(tick));
  const unsaved = ticks.filter(isUnsaved);
  const rest = ticked.filter(isUnsaved);
  return (
    <div className="stack saved">
      <p role="status">
        {headlineOf(ticks.length - unsaved.length, ticks.length)} in <bdi>{collection}</bdi>.{" "}
        <Link href={`/?in=${encodeURIComponent(collection)}`} onClickCapture={onOpen}>
          Open {collection}
        </Link>
      </p>
      {unsaved.length > 0 && (
        <>
          <ul aria-label="Not saved">
            {unsaved.map((tick) => {
              const card = data.get(tick.place.id);
              return (
                <li key={keyOf(tick)}>
                  <strong>Not saved:</strong> <bdi>{tick.label}</bdi>.{" "}
                  {card
                    ? `That game is already there, ${whereIn(card.move)}.`
                    : "Its game could not be added."}
                </li>
              );
            })}
          </ul>
          <p className="quiet">
            A collection lists each game once. What was not saved stays ticked, so you can save it to another
            collection.{" "}
            {rest.length > 0 && rest.length < ticked.length && (
              <button type="button" className="link" onClick={() => setTicks(rest)}>
                Untick the saved ones
              </button>
            )}
          </p>
        </>
      )}
    </div>
  );
}
