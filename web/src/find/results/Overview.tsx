import { useState, type ReactElement } from "react";
import type { NextMove, Search, Summary } from "../../api/schema";
import { Chip } from "../../common/Chip";
import { counted } from "../../common/words";
import type { Change } from "../address";
import { ScoreBar } from "./ScoreBar";

const FEW_MOVES = 6;
/** Fewer hits than this are quicker to look through than to narrow. */
const MANY = 10;

const moveText = ({ color, move }: NextMove): string => (color === "black" ? "..." : "") + move;

/** On a whole board the move is played. On part of one, only the games in which it follows are kept. */
function playing(next: NextMove, { where }: Search): Record<string, string> {
  if (next.fen) return { pattern: next.fen, move: "", turn: "", moves: "" };
  const follows = `turn(${next.color}) and next(move(${next.move}))`;
  return { where: where ? `(${where}) and ${follows}` : follows };
}

interface Props {
  summary: Summary;
  request: Search;
  onChange: Change;
}

/** What the hits have in common. */
export function Overview({
  summary: { total, results, next_moves: moves, questions },
  request,
  onChange,
}: Props): ReactElement | null {
  const [skipped, setSkipped] = useState(0);
  const [showsAll, setShowsAll] = useState(false);
  const question = total >= MANY ? questions[skipped % questions.length] : undefined;
  const explores = moves.some(({ fen }) => fen);
  if (total < MANY && !explores) return null;
  return (
    <div className="stack overview">
      <ScoreBar score={results} isWorded />
      {moves.length > 0 && (
        <div className="row wrap chips" role="group" aria-label="Played next">
          <span className="quiet">Played next</span>
          {moves.slice(0, showsAll ? undefined : FEW_MOVES).map((next) => (
            <button
              key={moveText(next)}
              type="button"
              className="next-move"
              aria-label={`${moveText(next)}, ${counted(next.games, "game")}`}
              onClick={() => onChange(playing(next, request))}
            >
              {moveText(next)} <span className="quiet">{next.games.toLocaleString("en")}</span>
              <ScoreBar score={next.results} />
            </button>
          ))}
          {!showsAll && moves.length > FEW_MOVES && (
            <button type="button" className="link" onClick={() => setShowsAll(true)}>
              {moves.length - FEW_MOVES} more
            </button>
          )}
        </div>
      )}
      {question && (
        <div className="row wrap chips" role="group" aria-label="A question">
          <strong>{question.text}</strong>
          {question.answers.map(({ text, games, options }) => (
            <Chip key={text} onClick={() => onChange(options)}>
              {text} <span className="quiet">{games.toLocaleString("en")}</span>
            </Chip>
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
