import type { ReactElement } from "react";
import type { Score } from "../../api/schema";

const PARTS = { white: "White won", draw: "Drawn", black: "Black won" } as const;

export function ScoreBar({ score, isWorded }: { score: Score; isWorded?: boolean }): ReactElement | null {
  const total = score.white + score.draw + score.black;
  if (total === 0) return null;
  const parts = (["white", "draw", "black"] as const).map((name) => ({
    name,
    percent: Math.round((100 * score[name]) / total),
  }));
  const label = parts.map(({ name, percent }) => `${PARTS[name]} ${percent}%`).join(", ");
  return (
    <span className="score" role="img" aria-label={label} title={label}>
      {parts.map(({ name, percent }) => (
        <span key={name} className={name} style={{ flexGrow: score[name] }}>
          {isWorded && percent >= 12 && `${percent >= 35 ? `${PARTS[name]} ` : ""}${percent}%`}
        </span>
      ))}
    </span>
  );
}
