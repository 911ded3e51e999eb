import { useEffect, useRef, useState, type ReactElement } from "react";
import { ApiError, fieldOf } from "../api/errors";
import type { ScannedBoard } from "../api/schema";
import { nameOf, otherSide, parseBoard } from "../board/squares";
import { StaticBoard } from "../board/StaticBoard";
import { CloseButton, Modal } from "../common/Modal";
import { Problem } from "../common/Problem";
import { capitalised } from "../common/words";
import { CornerEditor } from "./CornerEditor";
import type { GreyPicture } from "./greyPicture";
import { useScan, type Corners, type Correction } from "./useScan";

const NO_BOARD =
  "No board was found. If there is one, drag the four corners onto it. Dejaboard reads flat diagrams, on a screen or a page, with all 64 squares in view, but not photographs of real boards.";
const MOST_DOUBTS_LISTED = 4;

interface Props {
  file: File;
  /** The label of the button that takes the board. */
  action: string;
  onBoard: (board: ScannedBoard) => void;
  onClose: () => void;
}

const edgesOf = ({ width, height }: GreyPicture): Corners => [
  [0, 0],
  [width, 0],
  [width, height],
  [0, height],
];

function messageFor(error: Error | undefined): string | undefined {
  if (error instanceof ApiError && error.code === "no_board") return NO_BOARD;
  return fieldOf(error) === "corners"
    ? "The corners must go round the board, in the picture and without crossing."
    : error?.message;
}

function doubtsOf({ fen, unsure }: ScannedBoard): string {
  const squares = parseBoard(fen);
  const doubts = Object.entries(unsure).map(
    ([square, others]) => `${square} (${[squares[square] ?? "-", ...others].map(nameOf).join(" or ")})`,
  );
  if (doubts.length === 0) return "";
  return doubts.length > MOST_DOUBTS_LISTED
    ? `${doubts.length} squares are unsure. Check that the outline fits the squares.`
    : `Unsure: ${doubts.join(", ")}.`;
}

/** Shows a picture beside the board that was read from it, and lets the user put that right. */
export function ScanDialog({ file, action, onBoard, onClose }: Props): ReactElement {
  const [chosen, setChosen] = useState(0);
  const [correction, setCorrection] = useState<Correction>();
  const [isWhole, setWhole] = useState(false);
  const { address, picture, boards, corrected, error, isLoading } = useScan(file, correction);
  const found = boards[chosen];
  const board = corrected ?? found;
  const corners = correction?.corners ?? found?.corners ?? (picture && edgesOf(picture));
  const isReady = board !== undefined && !isLoading && !error;

  const accept = useRef<HTMLButtonElement>(null);
  const hasFound = boards.length > 0;
  useEffect(() => {
    if (hasFound) accept.current?.focus({ preventScroll: true });
  }, [hasFound]);

  return (
    <Modal className="scan" label="The board in your picture" onClose={onClose}>
      <div className="stack">
        <div className="row">
          <h2 className="grow">The board in your picture</h2>
          <CloseButton />
        </div>
        {boards.length > 1 && (
          <div className="row scan-choices" role="group" aria-label={`The picture’s ${boards.length} boards`}>
            {boards.map(({ fen, bottom }, number) => (
              <button
                key={number}
                type="button"
                aria-pressed={number === chosen}
                onClick={() => {
                  setChosen(number);
                  setCorrection(undefined);
                }}
              >
                <StaticBoard squares={parseBoard(fen)} side={bottom} label={`Board ${number + 1}`} />
              </button>
            ))}
          </div>
        )}
        {address && picture && corners && (
          <div className="scan-pair" aria-busy={isLoading}>
            <CornerEditor
              {...{ address, picture, corners }}
              framed={found && !isWhole ? found.corners : edgesOf(picture)}
              onCorners={(next) => setCorrection({ ...correction, corners: next })}
            />
            {!board && <StaticBoard squares={{}} label="No board has been read" />}
            {board && (
              <StaticBoard
                coordinates
                label={`As it was read: ${board.fen}`}
                squares={parseBoard(board.fen)}
                side={board.bottom}
                differing={Object.keys(board.unsure)}
                unsure={Object.keys(board.unsure)}
              />
            )}
          </div>
        )}
        <Problem message={messageFor(error)} />
        <p className="quiet" role="status">
          {board
            ? `${capitalised(board.bottom)} is ${board.bottom_is_sure ? "" : "probably "}at the bottom. ${doubtsOf(board)}`
            : isLoading && "Reading the picture…"}
        </p>
        {picture && (
          <div className="row wrap scan-actions">
            <button
              ref={accept}
              type="button"
              className="primary"
              disabled={!isReady}
              onClick={() => {
                if (board) onBoard(board);
                onClose();
              }}
            >
              {action}
            </button>
            {board && corners && (
              <button
                type="button"
                onClick={() => setCorrection({ corners, bottom: otherSide(board.bottom) })}
              >
                Turn round
              </button>
            )}
            {found && (
              <button type="button" aria-pressed={isWhole} onClick={() => setWhole(!isWhole)}>
                Whole picture
              </button>
            )}
          </div>
        )}
      </div>
    </Modal>
  );
}
