import type { ReactElement } from "react";
import { nameOf } from "../../board/squares";
import { Chip } from "../../common/Chip";
import type { Change } from "../address";
import { Choice } from "../Choice";
import { markedBy, type Fault } from "../clues/faults";
import { FaultText } from "../clues/FaultText";
import { movesLike, otherReadingChanges, promoted, type DrawnSearch } from "./arrows";
import { newBoardConditions, victimIn } from "./boardConditions";
import { drawnMoveOf, textOf, type DrawnMove } from "./drawnMove";

const PROMOTIONS = {
  "*": "To any piece",
  Q: "To a queen",
  R: "To a rook",
  B: "To a bishop",
  N: "To a knight",
};

interface Props {
  search: DrawnSearch;
  fault?: Fault;
  isDrawing: boolean;
  onDrawing: (isDrawing: boolean) => void;
  onChange: Change;
}

/** A piece at an arrow's head may have captured there, or been captured. This offers the reading that was not taken. */
function OtherReading({ search, onChange }: Pick<Props, "search" | "onChange">): ReactElement | null {
  const move = drawnMoveOf(search.moveText);
  if (!move?.to || !move.captures || move.isEnPassant || move.promotion) return null;
  const drawn = { ...move, to: move.to };
  const head = search.pattern.squares[move.to] ?? "";
  const victim = victimIn(search.conditions);
  const isOpen = victim ? /^o$/i.test(head) && movesLike(victim, drawn) : /^[QRBNP]$/i.test(head);
  return isOpen ? (
    <p className="quiet">
      The {nameOf(victim ?? head)} {victim ? "was taken" : "took something"} on {move.to}.{" "}
      <button type="button" className="link" onClick={() => onChange(otherReadingChanges(search, drawn))}>
        {victim ? "No, it moved there" : "No, it was taken"}
      </button>
    </p>
  ) : null;
}

export function MoveRow({ search, fault, isDrawing, onDrawing, onChange }: Props): ReactElement {
  const { pattern, moveText, conditions } = search;
  const move = drawnMoveOf(moveText);
  const change = (next: Partial<DrawnMove>): void => {
    if (!move) return;
    const { to = "" } = move;
    const isDrawn = move.promotion && pattern.squares[to] === promoted(to, move.promotion);
    onChange({
      move: textOf({ ...move, ...next }),
      ...(next.captures === false && victimIn(conditions) && newBoardConditions(conditions)),
      ...(next.promotion &&
        isDrawn && { pattern: pattern.textFor({ ...pattern.squares, [to]: promoted(to, next.promotion) }) }),
    });
  };
  const choice = (label: string, pressed: boolean, next: Partial<DrawnMove>): ReactElement => (
    <Chip pressed={pressed} disabled={!move} onClick={() => change(next)}>
      {label}
    </Chip>
  );
  return (
    <>
      <div className="row wrap chips" role="group" aria-label="The move">
        <Chip pressed={isDrawing} onClick={() => onDrawing(!isDrawing)}>
          <span aria-hidden="true">↗</span> Draw the move
        </Chip>
        {choice("Capture", move?.captures ?? false, { captures: !move?.captures })}
        {choice("Check", move?.mark === "+", { mark: move?.mark === "+" ? "" : "+" })}
        {choice("Mate", move?.mark === "#", { mark: move?.mark === "#" ? "" : "#" })}
        {move?.promotion && (
          <Choice
            className="chip"
            aria-label="Promotion"
            value={move.promotion}
            choices={PROMOTIONS}
            onChange={(promotion) => change({ promotion })}
          />
        )}
        <input
          className="notation move-text"
          aria-label="Move"
          placeholder="or type Nxf7+"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          value={moveText}
          onChange={({ target }) => onChange({ move: target.value }, true)}
          {...markedBy(fault)}
        />
      </div>
      <FaultText fault={fault} />
      <OtherReading {...{ search, onChange }} />
    </>
  );
}
