import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState, type ReactElement } from "react";
import { api } from "../api/client";
import { pause, useLatest } from "../api/queries";
import type { Side } from "../api/schema";
import { BoardEditor } from "../board/BoardEditor";
import { EditorTools, useUndo } from "../board/EditorTools";
import { parseBoard, type Background, type Squares } from "../board/squares";
import { CopyButton } from "../common/CopyButton";
import { download } from "../common/download";
import { Link } from "../common/Link";
import { addressWith, currentPage, navigate } from "../common/location";
import { Problem } from "../common/Problem";
import { capitalised } from "../common/words";
import { BackgroundEditor } from "./BackgroundEditor";
import { convert, extrasOf, isRetyped, withWholeCentre, type Notation, type Source } from "./sources";

const NOTATIONS: [Notation, string][] = [
  ["fen", "FEN"],
  ["lefen", "LEFEN"],
  ["leon", "LEON"],
  ["ppn", "PPN"],
  ["pieces", "Piece list"],
];
const EMPTY = "8/8/8/8/8/8/8/8";

export function ConvertPage(): ReactElement {
  const [source, setSource] = useState<Source>(() => ({
    board: new URLSearchParams(location.search).get("board") ?? EMPTY,
  }));
  const [side, setSide] = useState<Side>("white");
  const { remember, undo } = useUndo(setSource);
  const conversion = useLatest(
    useQuery({
      queryKey: ["convert", source],
      queryFn: ({ signal }) => pause(40, signal).then(() => convert(source, signal)),
    }),
  );
  const { data: diagram, isLoading } = conversion;
  const error = conversion.error?.message;

  const squares = useMemo(() => source.drawn ?? diagram?.squares ?? {}, [source, diagram]);
  const shown = source.drawn ? source : diagram;
  const background: Background = { fill: shown?.fill, qr: shown?.qr };
  const { zones, fields } = source.drawn || !diagram ? source : extrasOf(diagram);
  const text = (diagram?.fill ? diagram.lefen : diagram?.fen) ?? diagram?.pieces;
  useEffect(() => {
    if (text && currentPage() === "/convert")
      navigate(addressWith({ board: text === EMPTY ? "" : text }), true);
  }, [text]);

  const change = (next: Source): void => {
    if (!next.field || next.field !== source.field) remember(source);
    setSource(next);
  };
  const redraw = (drawn: Squares, on: Background = background): void =>
    change({ ...on, zones, fields, board: "", drawn });
  const draw = (next: Squares, movedFrom?: string): void =>
    redraw(background.fill ? withWholeCentre(squares, next, movedFrom) : next);
  const { mutate: save, error: saveError } = useMutation({
    mutationFn: (to: "svg" | "png") => api.picture({ ...background, board: text ?? "", to, side }),
    onSuccess: (picture, format) => download(`board.${format}`, picture),
  });

  return (
    <div className="find">
      <div className="stack find-intro">
        <h1>Convert and draw</h1>
        <p className="quiet">Set up a board, or paste any notation into any field.</p>
      </div>
      <div className="stack find-board">
        <BoardEditor squares={squares} blank="-" side={side} background={background} onChange={draw} />
        <EditorTools
          side={side}
          onSide={setSide}
          onUndo={undo}
          onClear={() => change({ ...background, board: "", drawn: parseBoard(EMPTY) })}
        />
      </div>
      <div className="stack find-results">
        <section className="panel stack" aria-label="Notations">
          {!source.field && <Problem message={error} />}
          {NOTATIONS.map(([notation, name]) => {
            const isTyped = source.field === notation;
            const reason = diagram?.refusals[notation];
            const value = isTyped ? source.board : (diagram?.[notation] ?? "");
            const enter = (board: string): void =>
              change({
                ...(isRetyped(value, board) && (isTyped ? { fill: source.fill, qr: source.qr } : background)),
                board,
                field: notation,
              });
            return (
              <div key={notation} className="field">
                <label htmlFor={notation}>{name}</label>
                <div className="row">
                  <input
                    id={notation}
                    className="notation grow"
                    autoCapitalize="off"
                    autoCorrect="off"
                    spellCheck={false}
                    aria-invalid={isTyped && error !== undefined}
                    value={value}
                    onChange={({ target }) => enter(target.value)}
                    onPaste={(event) => {
                      // A pasted board replaces the whole field, wherever the caret is.
                      const pasted = event.clipboardData.getData("text").trim();
                      if (isTyped && pasted.split("/").length < 7) return;
                      if (pasted.length <= 1) return;
                      event.preventDefault();
                      enter(pasted.replace(/\s+/g, " "));
                    }}
                  />
                  <CopyButton name={name} text={error ? null : (diagram?.[notation] ?? null)} />
                </div>
                {isTyped && error ? (
                  <Problem message={error} />
                ) : (
                  reason &&
                  (notation === "fen" || reason !== diagram.refusals.fen) && (
                    <span className="quiet">{capitalised(reason)}.</span>
                  )
                )}
              </div>
            );
          })}
          {diagram?.zones.length === 0 && Object.keys(squares).length < 64 && (
            <button type="button" onClick={() => redraw({ ...parseBoard(EMPTY), ...squares })}>
              Make the unknown squares empty
            </button>
          )}
          {fields && diagram && !diagram.turn && !isLoading && !error && (
            <p className="quiet">
              Only a whole board can have a side to move. It comes back when every square is known.
            </p>
          )}
          <div className="row wrap">
            <button
              type="button"
              className="primary"
              disabled={isLoading || error !== undefined}
              onClick={() => save("png")}
            >
              Download PNG
            </button>
            <button type="button" disabled={isLoading || error !== undefined} onClick={() => save("svg")}>
              Download SVG
            </button>
            <Link href={`/?pattern=${encodeURIComponent(text ?? "")}`}>Find games with this position</Link>
          </div>
          <Problem message={saveError?.message} />
        </section>
        <section className="panel stack">
          <h2>Mosaic tile</h2>
          <BackgroundEditor background={background} onChange={(next) => redraw(squares, next)} />
        </section>
      </div>
    </div>
  );
}
