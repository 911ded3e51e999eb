import { useState, type ReactElement } from "react";
import { fieldOf } from "../api/errors";
import type { Changes } from "../api/schema";
import { useUndo } from "../board/EditorTools";
import { addressWith, navigate, useLocation } from "../common/location";
import { Problem } from "../common/Problem";
import type { Library } from "../library/useLibrary";
import { NO_REPLAY, useChange } from "./address";
import { Clues, rejectedClues } from "./Clues";
import { Filters } from "./Filters";
import { FindIntro } from "./FindIntro";
import { OptionBar, type Panel } from "./OptionBar";
import { PatternBoard } from "./PatternBoard";
import { PatternField } from "./PatternField";
import { Replay } from "./replay/Replay";
import { droppingAll, nearSide, requestFrom, toAddress } from "./request";
import { JumpButton } from "./results/JumpButton";
import { Results } from "./results/Results";
import { useSaving } from "./results/useSaving";
import { useSearch } from "./results/useSearch";
import { Story } from "./story/Story";
import { usePattern } from "./usePattern";

export function FindPage({ library }: { library: Library }): ReactElement {
  const { searchParams: parameters, search: query } = useLocation();
  const text = parameters.get("pattern") ?? "";
  const move = parameters.get("move") ?? "";
  const side = nearSide(parameters);
  const game = parameters.get("game");
  const pattern = usePattern(text);
  const [panel, setPanel] = useState<Panel>();
  const [isDrawing, setDrawing] = useState(false);
  const [replaced, setReplaced] = useState({ query: "", clues: [] as string[] });
  const { remember, undo } = useUndo<Record<string, string>>((old) => navigate(addressWith(old)));
  const change = useChange((changes) => {
    if ("pattern" in changes || "move" in changes) remember({ pattern: text, move });
  });

  const { collections = [] } = library;
  const named = parameters.get("in");
  const scope = named
    ? [named]
    : library.accounts.filter((name) => collections.some((each) => each.name === name));
  const searched = collections.filter(({ name }) => scope.length === 0 || scope.includes(name));
  const hasGames = collections.some(({ games }) => games > 0);
  const isEmpty = library.collections !== undefined && !hasGames;
  const search = useSearch(hasGames ? requestFrom(parameters, scope) : undefined, JSON.stringify(searched));
  const saving = useSaving(library.role === "visitor", library.refresh);
  const savingProblem = <Problem message={saving.error} onRetry={saving.retry} />;
  const errorField = fieldOf(search.error);
  const conditionError = errorField === "where" && panel === "story" ? search.error?.message : undefined;

  const clues = search.data?.results.clues ?? [];
  const apply = (changes: Changes): void => change(toAddress(changes));
  const onApply = search.isCurrent ? apply : undefined;

  const searchFrom = (board: string): void => {
    const dropped = search.isCurrent ? clues.filter(({ of_position }) => of_position) : [];
    change({
      ...toAddress(droppingAll(dropped.map(({ changes }) => changes))),
      ...NO_REPLAY,
      pattern: board,
    });
    setReplaced({ query: location.search, clues: dropped.map((clue) => clue.text) });
  };

  return (
    <div className={isEmpty ? "find welcome" : "find"}>
      <div className="stack find-intro">
        <FindIntro library={library} isEmpty={isEmpty} />
        {!hasGames && savingProblem}
        {(!isEmpty || text) && (
          <PatternField text={text} pattern={pattern} onChange={change}>
            <JumpButton results={search.data?.results} />
          </PatternField>
        )}
      </div>

      <PatternBoard
        {...{ pattern, side, isDrawing }}
        moveText={move}
        onDrawn={() => setDrawing(false)}
        onChange={change}
        onUndo={undo}
      />

      {hasGames && (
        <div className="stack find-results">
          <OptionBar {...{ parameters, library, panel }} onPanel={setPanel} onChange={change} />
          {panel === "story" && (
            <Story
              {...{ parameters, scope, isDrawing, conditionError }}
              hasOwners={searched.some(({ account }) => account)}
              onDrawing={setDrawing}
              onChange={change}
            />
          )}
          {panel === "filters" && <Filters parameters={parameters} scope={scope} onChange={change} />}
          {search.error && !search.isCurrent ? (
            <Clues clues={rejectedClues(errorField, parameters)} onApply={apply} />
          ) : (
            <Clues clues={clues} onApply={onApply} />
          )}
          {replaced.query === query && replaced.clues.length > 0 && (
            <p className="quiet" role="status">
              This position takes the place of {replaced.clues.map((clue) => `“${clue}”`).join(", ")}.
            </p>
          )}
          {savingProblem}
          <Results
            {...{ search, saving, side, onApply }}
            isErrorShown={
              errorField === "pattern" ||
              conditionError !== undefined ||
              search.error?.message === library.error
            }
            onChange={change}
          />
        </div>
      )}

      {game && library.collections && (
        <Replay
          key={game}
          id={game}
          {...{ parameters, scope, side }}
          onSearch={search.isLoading && !search.isCurrent ? undefined : searchFrom}
        />
      )}
    </div>
  );
}
