import { useState, type ReactElement } from "react";
import { fieldOf } from "../api/errors";
import { labelOf } from "../api/labels";
import { useUndo } from "../board/EditorTools";
import { addressWith, navigate, useLocation } from "../common/location";
import type { Library } from "../library/useLibrary";
import { cleared, NO_REPLAY, useChange } from "./address";
import { Clues } from "./Clues";
import { Filters } from "./Filters";
import { FindIntro } from "./FindIntro";
import { OptionBar, type Panel } from "./OptionBar";
import { OF_THE_MOMENT, ownColour, requestFrom } from "./options";
import { PatternBoard } from "./PatternBoard";
import { PatternField } from "./PatternField";
import { Replay } from "./replay/Replay";
import { JumpButton } from "./results/JumpButton";
import { Results } from "./results/Results";
import { useSearch } from "./results/useSearch";
import { Story } from "./story/Story";
import { usePattern } from "./usePattern";

export function FindPage({ library }: { library: Library }): ReactElement {
  const { searchParams: parameters, search: query } = useLocation();
  const text = parameters.get("pattern") ?? "";
  const move = parameters.get("move") ?? "";
  const side = parameters.get("side") === "black" ? "black" : "white";
  const game = parameters.get("game");
  const pattern = usePattern(text);
  const [panel, setPanel] = useState<Panel>();
  const [isDrawing, setDrawing] = useState(false);
  const [replaced, setReplaced] = useState({ query: "", names: [] as string[] });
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
  const colour = ownColour(parameters, pattern.squares);
  const search = useSearch(
    hasGames ? requestFrom(parameters, scope, colour) : undefined,
    JSON.stringify(searched),
  );
  const errorField = fieldOf(search.error);
  const conditionError = errorField === "where" && panel === "story" ? search.error?.message : undefined;

  const searchFrom = (board: string): void => {
    const names = OF_THE_MOMENT.filter((name) => parameters.has(name));
    change({ ...cleared(names), ...NO_REPLAY, pattern: board });
    setReplaced({ query: location.search, names });
  };

  return (
    <div className={isEmpty ? "find welcome" : "find"}>
      <div className="stack find-intro">
        <FindIntro library={library} isEmpty={isEmpty} />
        {(!isEmpty || text) && (
          <PatternField text={text} pattern={pattern} onChange={change}>
            <JumpButton found={search.data} />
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
              ownColour={colour}
              onDrawing={setDrawing}
              onChange={change}
            />
          )}
          {panel === "filters" && <Filters parameters={parameters} scope={scope} onChange={change} />}
          <Clues parameters={parameters} onChange={change} />
          {replaced.query === query && replaced.names.length > 0 && (
            <p className="quiet" role="status">
              This position takes the place of {replaced.names.map((name) => `“${labelOf(name)}”`).join(", ")}
              .
            </p>
          )}
          <Results
            {...{ search, pattern, side }}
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
        <Replay key={game} id={game} {...{ parameters, scope, side }} onSearch={searchFrom} />
      )}
    </div>
  );
}
