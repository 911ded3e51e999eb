import { useState, type ReactElement } from "react";
import { fieldOf, UNREACHABLE } from "../api/errors";
import type { Changes } from "../api/schema";
import { useUndo } from "../board/EditorTools";
import { addressWith, navigate, useLocation, type AddressChanges } from "../common/location";
import { Problem } from "../common/Problem";
import type { Library } from "../library/useLibrary";
import { PictureButton } from "../scan/PictureButton";
import { NO_REPLAY, useChange, type Change } from "./address";
import { BackToSearch } from "./BackToSearch";
import { Clues } from "./clues/Clues";
import { cluesOfRejected, faultsOf } from "./clues/faults";
import { asksForEditor, isExplorable, TO_EXPLORER, withLineDropped } from "./explorer/address";
import { ExplorerBoard } from "./explorer/ExplorerBoard";
import { ExplorerMoves } from "./explorer/ExplorerMoves";
import { usePanelInView } from "./explorer/inView";
import { Repertoire } from "./explorer/Repertoire";
import { useExplorer } from "./explorer/useExplorer";
import { Filters } from "./Filters";
import { FindDrops } from "./FindDrops";
import { FindIntro } from "./FindIntro";
import { Ticked } from "./keep/Ticked";
import { OptionBar, type Panel } from "./OptionBar";
import { TRANSFORMS } from "./options";
import { PatternBoard } from "./PatternBoard";
import { Replay } from "./replay/Replay";
import { sourceIn } from "./replay/share/link";
import { droppingAll, nearSide, requestFrom, toAddress } from "./request";
import { JumpButton } from "./results/JumpButton";
import { Results } from "./results/Results";
import { useSaving } from "./results/useSaving";
import { newBoardConditions } from "./story/boardConditions";
import { Story } from "./story/Story";
import { useFinding } from "./useFinding";
import { usePattern } from "./usePattern";
import { usePictureSearch } from "./usePictureSearch";
import { useScope } from "./useScope";
import { Examples } from "./words/Examples";
import { Ignored } from "./words/Ignored";
import { SearchBox } from "./words/SearchBox";
import { completed, hasClues, inPlaceOfEnglish, isBoardInBox, NO_SEARCH } from "./words/spelling";
import { useNamedGame } from "./words/useNamedGame";
import { followsBoard } from "./words/useReading";
import { useTyping } from "./words/useTyping";

/** Undo takes back a step that changed one of these. */
const UNDONE = ["pattern", "move", "words"];

export function FindPage({ library }: { library: Library }): ReactElement {
  const url = useLocation();
  const { searchParams: address, search: query } = url;
  const { collections = [] } = library;
  const { scope, searched, extras } = useScope(library, address.get("in"));
  const hasGames = collections.some(({ games }) => games > 0);
  const isEmpty = library.collections !== undefined && !hasGames;

  const { isTyping, onKey, onDone } = useTyping();
  const revision = JSON.stringify(searched);
  const { parameters, reading, search } = useFinding(address, {
    scope,
    hasGames,
    revision,
    isTyping,
    withExtras: !extras,
  });
  const text = address.get("words") ?? ((isBoardInBox(address) && address.get("pattern")) || "");
  const source = sourceIn(url, scope);
  const pattern = usePattern(parameters.get("pattern") ?? "");
  const [panel, setPanel] = useState<Panel>();
  const [isDrawing, setDrawing] = useState(false);
  const [replaced, setReplaced] = useState({ query: "", clues: [] as string[] });
  const saving = useSaving(library.role === "visitor", library.refresh);
  const savingProblem = <Problem message={saving.error} onRetry={saving.retry} />;

  const { remember, undo } = useUndo<AddressChanges>((old) => navigate(addressWith(old)));
  const change = useChange(
    (changes, typed) => withLineDropped(completed(changes, typed, address, reading.data), address),
    (changes) => {
      if (!UNDONE.some((name) => name in changes)) return;
      const names = [...UNDONE, ...Object.keys(changes)].filter((name) => !(name in NO_REPLAY));
      remember(Object.fromEntries(names.map((name) => [name, address.getAll(name)])));
    },
  );
  const changeClues: Change = (changes, typed) => change(inPlaceOfEnglish(changes, reading.data), typed);
  const apply = (changes: Changes): void => changeClues(toAddress(changes));
  const onApply = search.isCurrent ? apply : undefined;

  const onEntered = useNamedGame(reading);
  const write = (words: string, typed = false): void => {
    const drawn = address.get("pattern") ?? "";
    const isKept = !isBoardInBox(address) || words === drawn || followsBoard(words, drawn);
    const dropped = drawn && !isKept ? newBoardConditions(address.getAll("where")) : {};
    change({ words: words === drawn ? "" : words, pattern: isKept ? drawn : "", ...dropped }, typed);
    onEntered(words);
  };

  const errorField = fieldOf(search.error);
  const isBoxAtFault = errorField === "pattern" || errorField === "words";
  const boxError = isBoxAtFault ? search.error?.message : pattern.error;
  const faults = faultsOf(search, parameters);
  const isRejected = search.error !== undefined && !search.isCurrent && !isBoxAtFault;
  const clues = search.data?.results.clues ?? [];

  /** Puts a whole board in place of all that the search says about the position. */
  const changeBoard: Change = (changes, typed) => {
    const dropped = search.isCurrent ? clues.filter(({ of_position }) => of_position) : [];
    changeClues(
      { ...toAddress(droppingAll(dropped.map((clue) => clue.changes))), ...TO_EXPLORER, ...changes },
      typed,
    );
    setReplaced({ query: location.search, clues: dropped.map((clue) => clue.text) });
  };
  const searchFrom = (board: string, isPlayed: boolean): void =>
    changeBoard({ ...NO_REPLAY, only: "", pattern: board, ...(!isPlayed && { variations: "1" }) });

  const explorer = useExplorer(parameters, {
    pattern,
    reading: reading.data,
    isDrawing,
    onChange: change,
    onBoard: (changes, typed) => changeBoard({ ...changes, fuzzy: "", unsure: "" }, typed),
  });
  const pictures = usePictureSearch({ scope, search, hasMoves: explorer?.hasMoves, onBoard: changeBoard });
  usePanelInView(panel, explorer !== undefined);
  // A whole board has nowhere to be shifted to, and an opening is of one colour and one wing.
  const needless = !explorer ? [] : explorer.isOpening ? TRANSFORMS : ["shift"];
  const side = explorer?.side ?? nearSide(address);
  const hasOwners = searched.some(({ account }) => account);
  const layout = isEmpty ? "find welcome" : address.has("pattern") ? "find drawn" : "find";

  return (
    <div className={explorer ? `${layout} exploring` : layout}>
      <FindDrops
        library={library}
        onBoard={(board) => changeClues({ ...NO_REPLAY, only: "", pattern: board })}
        onWords={write}
        onPicture={pictures.read}
      />
      {pictures.dialog}
      <div className="stack find-intro">
        <FindIntro library={library} isEmpty={isEmpty} />
        {!hasGames && savingProblem}
        {(!isEmpty || text) && (
          <SearchBox
            text={text}
            pattern={explorer ? { ...pattern, turn: null } : pattern}
            isTyped={address.has("words")}
            isAdding={hasClues(address) || !isBoardInBox(address)}
            error={isTyping || boxError === UNREACHABLE ? undefined : boxError}
            onType={(words) => {
              onKey();
              write(words, true);
            }}
            onEnter={() => {
              onDone();
              onEntered(text);
            }}
            onChange={change}
          >
            <PictureButton onPicture={pictures.read} />
            <JumpButton found={search.data} hasMoves={explorer?.hasMoves ?? false} />
          </SearchBox>
        )}
        {hasGames && !hasClues(address) && <Examples {...{ scope, searched }} onChoose={write} />}
        {hasGames && explorer && <Repertoire {...{ parameters, scope, hasOwners }} onChange={change} />}
        {hasGames && (
          <Clues
            clues={isRejected ? cluesOfRejected(search, parameters) : clues}
            {...{ faults, panel }}
            request={requestFrom(parameters, scope)}
            onApply={isRejected ? (changes) => change(toAddress(changes)) : onApply}
            onClear={() => change(NO_SEARCH)}
          />
        )}
        {!reading.error && <Ignored phrases={reading.data?.understood.ignored ?? []} />}
      </div>

      {explorer ? (
        <ExplorerBoard {...{ explorer, pattern }} conditions={parameters.getAll("where")} onChange={change} />
      ) : (
        <PatternBoard
          {...{ pattern, side, isDrawing }}
          moveText={parameters.get("move") ?? ""}
          conditions={parameters.getAll("where")}
          canExplore={isExplorable(pattern) && !isDrawing && asksForEditor(parameters)}
          onDrawn={() => setDrawing(false)}
          onChange={change}
          onUndo={undo}
        />
      )}

      {hasGames && (
        <div className="stack find-results">
          {explorer && <ExplorerMoves {...{ explorer, search, hasOwners, onApply, extras }} />}
          <OptionBar
            {...{ parameters, library, panel, needless }}
            onPanel={setPanel}
            onChange={change}
            onTransform={changeClues}
          />
          {panel === "story" && (
            <Story
              {...{ parameters, scope, pattern, isDrawing, faults, hasOwners }}
              onDrawing={setDrawing}
              onChange={changeClues}
            />
          )}
          {panel === "filters" && <Filters {...{ parameters, scope, faults }} onChange={change} />}
          {replaced.query === query && replaced.clues.length > 0 && (
            <p className="quiet" role="status">
              This position takes the place of {replaced.clues.map((clue) => `“${clue}”`).join(", ")}.
            </p>
          )}
          {savingProblem}
          <BackToSearch {...{ text, pattern }} found={search.data} />
          <Results
            {...{ saving, side, onApply, extras }}
            isExploring={explorer !== undefined}
            hasMoves={explorer?.hasMoves ?? false}
            search={isBoxAtFault && isTyping ? { ...search, error: undefined } : search}
            isErrorShown={
              isBoxAtFault ||
              faults.some(({ isRejection }) => isRejection) ||
              search.error?.message === library.error
            }
            onChange={change}
          />
          <Ticked library={library} />
        </div>
      )}

      {source && library.collections && (
        <Replay
          key={address.get("game") ?? url.hash}
          {...{ source, parameters, side }}
          onSearch={search.isLoading && !search.isCurrent ? undefined : searchFrom}
        />
      )}
    </div>
  );
}
