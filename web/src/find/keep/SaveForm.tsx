import { useMutation } from "@tanstack/react-query";
import { useId, useState, type ReactElement } from "react";
import { Link } from "../../common/Link";
import { Problem } from "../../common/Problem";
import { TaskList } from "../../library/TaskList";
import { isUnderWay } from "../../library/tasks";
import type { Library } from "../../library/useLibrary";

interface Props {
  library: Library;
  /** Returns the ticked games, each with the comment that marks its position. */
  fetchPgn: () => Promise<Blob>;
  /** Whether two of the ticks are in one game. */
  hasRepeatedGame: boolean;
  onOpen: () => void;
}

/** Saves the ticked hits to a collection, by importing their PGN. */
export function SaveForm({ library, fetchPgn, hasRepeatedGame, onOpen }: Props): ReactElement {
  const [name, setName] = useState("");
  const list = useId();
  const { mutate, data, isPending, error } = useMutation({
    // An import is named after its file.
    mutationFn: async () => new File([await fetchPgn()], `${name.trim()}.pgn`),
    onSuccess: (file) => library.addFiles([file], ""),
  });
  const task = data && library.tasks.find(({ file }) => file === data);
  const saved = task?.job?.state === "done" ? task.job.collection : undefined;
  const isBusy = isPending || (task !== undefined && isUnderWay(task));
  const known = library.collections?.filter((each) => !each.published && !each.name.includes("/"));
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) mutate();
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
      {hasRepeatedGame && <p className="quiet">A collection lists each game once, at one position.</p>}
      <datalist id={list}>
        {known?.map((each) => (
          <option key={each.name} value={each.name} />
        ))}
      </datalist>
      <Problem message={error?.message} />
      {task && <TaskList library={library} tasks={[{ ...task, name: task.name.replace(/\.pgn$/, "") }]} />}
      {saved && (
        <p>
          <Link href={`/?in=${encodeURIComponent(saved)}`} onClickCapture={onOpen}>
            Open {saved}
          </Link>
        </p>
      )}
    </form>
  );
}
