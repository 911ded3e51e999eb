import type { ReactElement } from "react";
import { Chip } from "../../common/Chip";
import type { Change } from "../address";
import { drawnMoveOf, textOf, type DrawnMove } from "./drawnMove";

interface Props {
  text: string;
  isDrawing: boolean;
  onDrawing: (isDrawing: boolean) => void;
  onChange: Change;
}

export function MoveRow({ text, isDrawing, onDrawing, onChange }: Props): ReactElement {
  const move = drawnMoveOf(text);
  const choice = (label: string, pressed: boolean, next: Partial<DrawnMove>): ReactElement => (
    <Chip
      pressed={pressed}
      disabled={!move}
      onClick={() => move && onChange({ move: textOf({ ...move, ...next }) })}
    >
      {label}
    </Chip>
  );
  return (
    <div className="row wrap chips" role="group" aria-label="The move">
      <Chip pressed={isDrawing} onClick={() => onDrawing(!isDrawing)}>
        <span aria-hidden="true">↗</span> Draw the move
      </Chip>
      {choice("Capture", move?.captures ?? false, { captures: !move?.captures })}
      {choice("Check", move?.mark === "+", { mark: move?.mark === "+" ? "" : "+" })}
      {choice("Mate", move?.mark === "#", { mark: move?.mark === "#" ? "" : "#" })}
      <input
        className="notation move-text"
        aria-label="Move"
        placeholder="or type Nxf7+"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => onChange({ move: target.value }, true)}
      />
    </div>
  );
}
