import { useState, type ReactElement } from "react";
import type { NextMove, SideScore, Summary } from "../../api/schema";
import { counted } from "../../common/words";
import type { Apply } from "../results/ChangeButton";
import { isPlayed } from "../results/NextMoves";
import { ScoreBar } from "../results/ScoreBar";
import type { Explorer } from "./useExplorer";

const FIRST_ROWS = 8;

const number = (games: number): string => games.toLocaleString("en");
const playedGames = ({ games, in_variations: unplayed = 0 }: NextMove): number => games - unplayed;
/** `played` counts variations too, which must not lift a move above those that games played. */
const playedHere = (next: NextMove): number => Math.min(next.played, playedGames(next));
const isOftenTransposed = (next: NextMove): boolean => isPlayed(next) && next.played < 0.9 * next.games;

function Score({ score }: { score: SideScore }): ReactElement | null {
  const { wins, draws, losses } = score;
  const finished = wins + draws + losses;
  return finished === 0 ? null : (
    <div className="row">
      <span className="points">{Math.round((100 * (wins + draws / 2)) / finished)}%</span>
      <ScoreBar score={score} />
    </div>
  );
}

interface RowProps {
  next: NextMove;
  hasScore: boolean;
  explorer: Explorer;
  onApply?: Apply;
}

function Row({ next, hasScore, explorer: { line, point }, onApply }: RowProps): ReactElement {
  const { games, played, in_variations: unplayed = 0, last_played: date } = next;
  const text = (next.color === "black" ? "..." : "") + next.move;
  const legal = line.legal?.find(({ move }) => move?.san === next.move && move.color === next.color);
  const isReady = onApply !== undefined && line.legal !== undefined;
  // Games with this board may have other rights to castle, or other rules. Their move starts a new line.
  const play = (): void => (legal ? line.play(legal) : onApply?.(next.changes));
  const name = [
    text,
    isPlayed(next) && counted(playedGames(next), "game"),
    unplayed > 0 && `${number(unplayed)} in variations`,
    isOftenTransposed(next) && `${number(played)} from this position`,
  ];
  return (
    <tr
      className={isPlayed(next) ? undefined : "unplayed"}
      onClick={isReady ? play : undefined}
      onPointerMove={({ pointerType }) => pointerType === "mouse" && point(legal)}
      onPointerLeave={() => point(undefined)}
    >
      <th scope="row">
        <button
          type="button"
          className="plain change"
          aria-label={name.filter(Boolean).join(", ")}
          aria-disabled={!isReady}
        >
          {text}
        </button>
      </th>
      <td title={games > played ? `${number(games - played)} by transposition` : undefined}>
        {isPlayed(next) && number(playedGames(next))}
        {unplayed > 0 && (
          <span className="in-variations" title={`${number(unplayed)} in variations`}>
            {" "}
            +{number(unplayed)}
          </span>
        )}
        {isOftenTransposed(next) && <span className="quiet here"> {number(played)} here</span>}
      </td>
      {isPlayed(next) ? (
        <>
          {hasScore && (
            <td className="score-cell">
              <Score score={next.score} />
            </td>
          )}
          <td>{next.average_rating}</td>
          <td title={date ?? undefined}>
            {date?.slice(0, 7)}
            <span className="day">{date?.slice(7)}</span>
          </td>
        </>
      ) : (
        <td className="in-variations" colSpan={hasScore ? 3 : 2}>
          Only in variations
        </td>
      )}
    </tr>
  );
}

interface Props {
  summary: Summary;
  explorer: Explorer;
  /** Undefined while the summary is that of an earlier position. */
  onApply?: Apply;
}

/** The moves that follow the board. A click on a row plays its move. */
export function MoveTable({ summary, explorer, onApply }: Props): ReactElement | null {
  const [showsAll, setShowsAll] = useState(false);
  const moves = [...summary.next_moves].sort((a, b) => playedHere(b) - playedHere(a) || b.games - a.games);
  if (moves.length === 0) return null;
  const hasScore = !summary.selects_by_result;
  // The link to one more move would take as much room as the move.
  const isFolded = !showsAll && moves.length > FIRST_ROWS + 1;
  // A repertoire's own moves are never folded away behind those of the games.
  const shown = moves.filter((next, at) => !isFolded || at < FIRST_ROWS || next.in_variations);
  return (
    <div className="move-table">
      <table aria-label="Next moves">
        <thead>
          <tr>
            <th scope="col">Move</th>
            <th scope="col">Games</th>
            {hasScore && (
              <th scope="col" className="score-cell">
                Score for <bdi>{summary.score.name}</bdi>
              </th>
            )}
            <th scope="col">Average rating</th>
            <th scope="col">Last played</th>
          </tr>
        </thead>
        <tbody>
          {/* The rows keep their elements from move to move, and with them the keyboard's focus. */}
          {shown.map((next, at) => (
            <Row key={at} {...{ next, hasScore, explorer, onApply }} />
          ))}
        </tbody>
      </table>
      {shown.length < moves.length && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          {counted(moves.length - shown.length, "more move")}
        </button>
      )}
      {shown.some(isOftenTransposed) && (
        <p className="quiet">
          “Here” counts the games that played the move from this position. The others transposed.
        </p>
      )}
    </div>
  );
}
