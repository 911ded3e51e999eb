import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { api } from "../../api/client";
import { pause } from "../../api/queries";
import type { Collection } from "../../api/schema";

const MINUTE = 60_000;

interface Props {
  scope: string[];
  searched: Collection[];
  onChoose: (sentence: string) => void;
}

/** Sentences to try, which the server makes from the searched games. */
export function Examples({ scope, searched, onChoose }: Props): ReactElement | null {
  // An account grows every second while it downloads, and its first games are enough.
  const revision = searched.map(({ name, games, partial }) => [name, partial ? games > 0 : games]);
  const { data: sentences = [] } = useQuery({
    queryKey: ["examples", scope, revision],
    // Making them takes several searches, so the user's own goes first.
    queryFn: ({ signal }) => pause(300, signal).then(() => api.sentences(scope, signal)),
    staleTime: Infinity,
    gcTime: 10 * MINUTE,
  });
  return sentences.length === 0 ? null : (
    <div className="row wrap examples" role="group" aria-label="Examples">
      <span className="quiet">Try</span>
      {sentences.map((sentence) => (
        <button key={sentence} type="button" className="link" onClick={() => onChoose(sentence)}>
          {sentence}
        </button>
      ))}
    </div>
  );
}
