import { useCallback, useEffect, useMemo, useState, type ReactElement } from "react";
import { api } from "../api/client";
import { messageOf } from "../api/errors";
import type { ConvertRequest, Diagram, Notation, Side } from "../api/types";
import { BoardEditor } from "../board/BoardEditor";
import { EditorTools, useUndo } from "../board/EditorTools";
import {
  CENTRE,
  differingSquares,
  parseBoard,
  toPpn,
  withSymbol,
  type Ground,
  type Squares,
} from "../board/squares";
import { CopyButton } from "../common/CopyButton";
import { download } from "../common/download";
import { Link } from "../common/Link";
import { addressWith, navigate } from "../common/location";
import { Problem } from "../common/Problem";
import { useAnswer } from "../common/useAnswer";
import { capitalised } from "../common/words";
import { GroundEditor } from "./GroundEditor";

const NOTATIONS: [Notation, string][] = [
  ["fen", "FEN"],
  ["lefen", "LEFEN"],
  ["leon", "LEON"],
  ["ppn", "PPN"],
  ["pieces", "Piece list"],
];
const EMPTY = "8/8/8/8/8/8/8/8";

/** What the user gave last: the text of one field, or a drawn board as PPN. */
interface Source extends Ground {
  board: string;
  field?: Notation;
  drawn?: boolean;
}

/** A text that says nothing of a fill keeps the one that was chosen, if it is still a tile. */
async function convert({ board, fill, qr, drawn }: Source, signal: AbortSignal): Promise<Diagram> {
  const diagram = await api.convert({ board }, signal);
  return diagram.fill || !fill || !(drawn ?? diagram.leon)
    ? diagram
    : api.convert({ board, fill, qr }, signal);
}

export function ConvertPage(): ReactElement {
  const [source, setSource] = useState<Source>(() => ({
    board: new URLSearchParams(location.search).get("board") ?? EMPTY,
  }));
  const [side, setSide] = useState<Side>("white");
  const [refusal, setRefusal] = useState<string>();
  const { remember, undo } = useUndo(setSource);
  const { value: diagram, error } = useAnswer(
    useCallback((signal) => convert(source, signal), [source]),
    40,
  );

  const squares = useMemo(
    () => (source.drawn ? parseBoard(source.board) : (diagram?.squares ?? {})),
    [source, diagram],
  );
  const shown = source.drawn ? source : diagram;
  const ground: Ground = { fill: shown?.fill, qr: shown?.qr };
  const text = (diagram?.fill ? diagram.lefen : diagram?.fen) ?? diagram?.pieces;
  useEffect(() => {
    if (text && location.pathname === "/convert")
      navigate(addressWith({ board: text === EMPTY ? "" : text }), true);
  }, [text]);

  const change = (next: Source): void => {
    if (!next.field || next.field !== source.field) remember(source);
    setSource(next);
  };
  const draw = (next: Squares): void => {
    // A tile has the same piece on all four centre squares.
    const centre = differingSquares(squares, next).filter((square) => CENTRE.includes(square));
    const symbol = centre
      .map((square) => next[square] ?? "?")
      .sort()
      .at(-1);
    const whole =
      ground.fill && symbol
        ? CENTRE.reduce((board, square) => withSymbol(board, square, symbol), next)
        : next;
    change({ ...ground, board: toPpn(whole), drawn: true });
  };
  const save = (format: "svg" | "png"): void => {
    const request: ConvertRequest = { ...ground, board: text ?? "" };
    api.picture(request, format, side).then(
      (picture) => {
        download(`board.${format}`, picture);
        setRefusal(undefined);
      },
      (fault: unknown) => setRefusal(messageOf(fault)),
    );
  };

  return (
    <div className="find">
      <div className="stack find-intro">
        <h1>Convert and draw</h1>
        <p className="quiet">Set up a board, or paste any notation into any field.</p>
      </div>
      <div className="stack find-board">
        <BoardEditor squares={squares} blank="-" side={side} ground={ground} onChange={draw} />
        <EditorTools
          side={side}
          onSide={setSide}
          onUndo={undo}
          onClear={() => change({ ...ground, board: EMPTY, drawn: true })}
        />
      </div>
      <div className="stack find-results">
        <section className="panel stack" aria-label="Notations">
          {!source.field && <Problem message={error} />}
          {NOTATIONS.map(([notation, name]) => {
            const isTyped = source.field === notation;
            const reason = diagram?.refusals[notation];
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
                    value={isTyped ? source.board : (diagram?.[notation] ?? "")}
                    onChange={({ target }) => change({ ...ground, board: target.value, field: notation })}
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
          {diagram && Object.keys(squares).length < 64 && (
            <button
              type="button"
              onClick={() =>
                change({ ...ground, board: toPpn({ ...parseBoard(EMPTY), ...squares }), drawn: true })
              }
            >
              Make the unknown squares empty
            </button>
          )}
          <div className="row wrap">
            <button type="button" className="primary" onClick={() => save("png")}>
              Download PNG
            </button>
            <button type="button" onClick={() => save("svg")}>
              Download SVG
            </button>
            <Link href={`/?pattern=${encodeURIComponent(text ?? "")}`}>Find games with this position</Link>
          </div>
          <Problem message={refusal} />
        </section>
        <section className="panel stack">
          <h2>Mosaic tile</h2>
          <GroundEditor
            ground={ground}
            onChange={(next) => change({ ...next, board: toPpn(squares), drawn: true })}
          />
        </section>
      </div>
    </div>
  );
}
