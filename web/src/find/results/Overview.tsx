import { useState, type ReactElement } from "react";
import type { Summary } from "../../api/schema";
import { counted } from "../../common/words";
import { ChangeButton, type Apply } from "./ChangeButton";
import { isPlayed, NextMoves } from "./NextMoves";
import { ScoreBar } from "./ScoreBar";

/** Fewer hits than this are quicker to look through than to narrow. */
const MANY = 10;

const number = (games: number): string => games.toLocaleString("en");

interface Props {
  summary: Summary;
  /** Whether some of the games match only in variations. */
  hasUnplayed: boolean;
  onApply?: Apply;
}

export function ScoreLine({ summary, hasUnplayed }: Omit<Props, "onApply">): ReactElement | null {
  const { score, results, selects_by_result: isSlanted } = summary;
  if (score.wins + score.draws + score.losses === 0) return null;
  return (
    <p className="score-line">
      <bdi>{score.name}</bdi> won {number(score.wins)}, drew {number(score.draws)} and lost{" "}
      {number(score.losses)}.
      {results.unknown > 0 &&
        ` ${counted(results.unknown, "game")} ${results.unknown === 1 ? "has" : "have"} no result.`}
      {isSlanted && (
        <span className="quiet">
          {" "}
          The search itself depends on how the games ended, so this does not show how good the play is.
        </span>
      )}
      {hasUnplayed && (
        <span className="quiet"> This counts the games that match only in variations too.</span>
      )}
    </p>
  );
}

/** The hits' score, the moves played next, and a question that narrows them down. */
export function Overview({ summary, hasUnplayed, onApply }: Props): ReactElement | null {
  const {
    total,
    score,
    selects_by_result: isSlanted,
    next_moves: moves,
    next_moves_note: movesNote,
    questions,
  } = summary;
  const [skipped, setSkipped] = useState(0);
  const question = total >= MANY ? questions[skipped % questions.length] : undefined;
  const isWholeBoard = moves.some(({ fen }) => fen);
  if (total < MANY && !isWholeBoard) return null;
  return (
    <div className="stack overview">
      <ScoreLine {...{ summary, hasUnplayed }} />
      {!isSlanted && <ScoreBar score={score} isWorded />}
      <NextMoves
        label="Played next"
        moves={moves.filter(isPlayed)}
        hasScores={!isSlanted}
        onApply={onApply}
      />
      <NextMoves
        label="Only in variations"
        moves={moves.filter((move) => !isPlayed(move))}
        onApply={onApply}
      />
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
