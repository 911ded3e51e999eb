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
import { oneLine } from "../common/pastedText";
import { Problem } from "../common/Problem";
import { capitalised } from "../common/words";
import { PictureButton } from "../scan/PictureButton";
import { usePictures } from "../scan/usePictures";
import { addressOf, EMPTY, plainTextOf, sourceIn } from "./address";
import { BackgroundEditor } from "./BackgroundEditor";
import { ConvertDrops } from "./ConvertDrops";
import { firstBoard, isWholeNotation } from "./pasting";
import { convert, extrasOf, withWholeCentre, type Notation, type Source } from "./sources";

const NOTATIONS: [Notation, string][] = [
  ["fen", "FEN"],
  ["lefen", "LEFEN"],
  ["leon", "LEON"],
  ["ppn", "PPN"],
  ["pieces", "Piece list"],
];
const FIND = "Find games with this position";

export function ConvertPage(): ReactElement {
  const [source, setSource] = useState<Source>(() => sourceIn(new URLSearchParams(location.search)));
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
  // While the next board loads, `diagram` is still the previous one. It may be shown, but not handed out.
  const current = isLoading || error !== undefined ? undefined : diagram;
  const text = current && plainTextOf(current);
  useEffect(() => {
    if (diagram && currentPage() === "/convert") navigate(addressWith(addressOf(diagram)), true);
  }, [diagram]);

  const change = (next: Source): void => {
    if (!next.field || next.field !== source.field) remember(source);
    setSource(next);
  };
  const redraw = (drawn: Squares, on: Background = background): void =>
    change({ ...on, zones, fields, board: "", drawn });
  const draw = (next: Squares, movedFrom?: string): void =>
    redraw(background.fill ? withWholeCentre(squares, next, movedFrom) : next);
  const pictures = usePictures("Use this board", ({ fen, bottom }) => {
    change({ board: fen });
    setSide(bottom);
  });
  const { mutate: save, error: saveError } = useMutation({
    mutationFn: (to: "svg" | "png") => api.picture({ ...background, board: text ?? "", to, side }),
    onSuccess: (picture, format) => download(`board.${format}`, picture),
  });

  return (
    <div className="find">
      <ConvertDrops onBoard={(board) => change({ board })} onPicture={pictures.read} />
      {pictures.dialog}
      <div className="stack find-intro">
        <div className="row">
          <h1 className="grow">Convert and draw</h1>
          <PictureButton onPicture={pictures.read} />
        </div>
        <p className="quiet">Set up a board, or paste or drop any notation or a picture.</p>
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
        <section className="panel stack notations" aria-label="Notations">
          {!source.field && <Problem message={error} />}
          {NOTATIONS.map(([notation, name]) => {
            const isTyped = source.field === notation;
            const reason = diagram?.refusals[notation];
            const value = isTyped ? source.board : (diagram?.[notation] ?? "");
            const { fill, qr } = current ?? source;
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
                    onChange={({ target }) => change({ fill, qr, board: target.value, field: notation })}
                    onPaste={(event) => {
                      const pasted = event.clipboardData.getData("text").trim();
                      const { selectionStart, selectionEnd } = event.currentTarget;
                      const kept = value.slice(0, selectionStart ?? 0) + value.slice(selectionEnd ?? 0);
                      if (!isWholeNotation(pasted, notation, kept)) return;
                      event.preventDefault();
                      remember(source);
                      setSource({ board: oneLine(firstBoard(pasted).board), field: notation });
                    }}
                  />
                  <CopyButton name={name} text={current?.[notation] ?? null} />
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
          {fields && current && !current.turn && (
            <p className="quiet">
              Only a whole board can have a side to move. It comes back when every square is known.
            </p>
          )}
          <div className="row wrap">
            <button type="button" className="primary" disabled={!current} onClick={() => save("png")}>
              Download PNG
            </button>
            <button type="button" disabled={!current} onClick={() => save("svg")}>
              Download SVG
            </button>
            {text ? (
              <Link href={`/?pattern=${encodeURIComponent(text)}`}>{FIND}</Link>
            ) : (
              <a role="link" aria-disabled>
                {FIND}
              </a>
            )}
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
