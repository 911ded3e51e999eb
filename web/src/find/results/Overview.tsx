import { useState, type ReactElement } from "react";
import type { NextMove, Summary } from "../../api/schema";
import { counted } from "../../common/words";
import { ChangeButton, type Apply } from "./ChangeButton";
import { ScoreBar } from "./ScoreBar";

const FEW_MOVES = 6;
/** Fewer hits than this are quicker to look through than to narrow. */
const MANY = 10;

const number = (games: number): string => games.toLocaleString("en");
const moveText = ({ color, move }: NextMove): string => (color === "black" ? "..." : "") + move;

interface Props {
  summary: Summary;
  onApply?: Apply;
}

/** The hits' score, the moves played next, and a question that narrows them down. */
export function Overview({
  summary: {
    total,
    score,
    selects_by_result: isSlanted,
    next_moves: moves,
    next_moves_note: movesNote,
    questions,
  },
  onApply,
}: Props): ReactElement | null {
  const [skipped, setSkipped] = useState(0);
  const [showsAll, setShowsAll] = useState(false);
  const question = total >= MANY ? questions[skipped % questions.length] : undefined;
  const isWholeBoard = moves.some(({ fen }) => fen);
  if (total < MANY && !isWholeBoard) return null;
  return (
    <div className="stack overview">
      <p className="score-line">
        <bdi>{score.name}</bdi> won {number(score.wins)}, drew {number(score.draws)} and lost{" "}
        {number(score.losses)}.
        {isSlanted && (
          <span className="quiet">
            {" "}
            The search itself depends on how the games ended, so this does not show how good the play is.
          </span>
        )}
      </p>
      {!isSlanted && <ScoreBar score={score} isWorded />}
      {moves.length > 0 && (
        <div className="row wrap chips" role="group" aria-label="Played next">
          <span className="quiet">Played next</span>
          {moves.slice(0, showsAll ? undefined : FEW_MOVES).map((next) => (
            <ChangeButton
              key={moveText(next)}
              className="next-move"
              aria-label={`${moveText(next)}, ${counted(next.games, "game")}`}
              title={
                next.games > next.played ? `${number(next.games - next.played)} by transposition` : undefined
              }
              changes={next.changes}
              onApply={onApply}
            >
              {moveText(next)} <span className="quiet">{number(next.games)}</span>
              {!isSlanted && <ScoreBar score={next.score} />}
            </ChangeButton>
          ))}
          {!showsAll && moves.length > FEW_MOVES && (
            <button type="button" className="link" onClick={() => setShowsAll(true)}>
              {moves.length - FEW_MOVES} more
            </button>
          )}
        </div>
      )}
      {movesNote && <p className="quiet">{movesNote}</p>}
      {question && (
        <div className="row wrap chips" role="group" aria-label="A question">
          <strong>{question.text}</strong>
          {question.answers.map(({ text, games, changes }) => (
            <ChangeButton key={text} {...{ changes, onApply }}>
              {text} <span className="quiet">{number(games)}</span>
            </ChangeButton>
          ))}
          {questions.length > 1 && (
            <button type="button" className="link" onClick={() => setSkipped(skipped + 1)}>
              Not sure
            </button>
          )}
        </div>
      )}
    </div>
  );
}
