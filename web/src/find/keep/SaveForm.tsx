import { useMutation } from "@tanstack/react-query";
import { useId, useState, type ReactElement } from "react";
import { Problem } from "../../common/Problem";
import { TaskList } from "../../library/TaskList";
import { isUnderWay, needsAttention } from "../../library/tasks";
import type { Library } from "../../library/useLibrary";
import { Saved } from "./Saved";
import type { Tick } from "./ticks";

interface Props {
  library: Library;
  ticks: Tick[];
  /** Returns these ticks' games, each with the comment that marks its position. */
  fetchPgn: (ticks: Tick[]) => Promise<Blob>;
  onOpen: () => void;
}

/** A collection lists each game once. */
const firstOfEachGame = (ticks: Tick[]): Tick[] =>
  ticks.filter((tick) => tick === ticks.find(({ place }) => place.id === tick.place.id));

/** Saves the ticked hits to a collection, by importing their PGN. */
export function SaveForm({ library, ticks, fetchPgn, onOpen }: Props): ReactElement {
  const [name, setName] = useState("");
  const list = useId();
  const { mutate, data, variables, isPending, error } = useMutation({
    // An import is named after its file.
    mutationFn: async (asked: Tick[]) =>
      new File([await fetchPgn(firstOfEachGame(asked))], `${name.trim()}.pgn`),
    onSuccess: (file) => library.addFiles([file], ""),
  });
  const task = data && library.tasks.find(({ file }) => file === data);
  const done = task?.job?.state === "done" ? task.job : undefined;
  const isBusy = isPending || (task !== undefined && isUnderWay(task));
  const known = library.collections?.filter((each) => !each.published && !each.name.includes("/"));
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) mutate(ticks);
      }}
    >
      <div className="row save-row">
        <label className="field grow">
          <span>Save to a collection, with their positions</span>
          <input
            list={list}
            value={name}
            required
            maxLength={60}
            pattern="\s*[^\s.\/\\][^\/\\]*"
            title="A name without slashes, such as Greek gifts"
            placeholder="Its name"
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        <button type="submit" aria-disabled={isBusy}>
          Save
        </button>
      </div>
      {!task && firstOfEachGame(ticks).length < ticks.length && (
        <p className="quiet">A collection lists each game once, so only a game’s first tick is saved.</p>
      )}
      <datalist id={list}>
        {known?.map((each) => (
          <option key={each.name} value={each.name} />
        ))}
      </datalist>
      <Problem message={error?.message} />
      {task && (!done || needsAttention(task)) && (
        <TaskList library={library} tasks={[{ ...task, name: task.name.replace(/\.pgn$/, "") }]} />
      )}
      {done && variables && (
        <Saved job={done.id} collection={done.collection} ticks={variables} onOpen={onOpen} />
      )}
    </form>
  );
}
