import type { ReactElement } from "react";
import type { SideScore } from "../../api/schema";

const PARTS = { wins: "won", draws: "drew", losses: "lost" } as const;

export function ScoreBar({ score, isWorded }: { score: SideScore; isWorded?: boolean }): ReactElement | null {
  const total = score.wins + score.draws + score.losses;
  if (total === 0) return null;
  const parts = (["wins", "draws", "losses"] as const).map((name) => ({
    name,
    percent: Math.round((100 * score[name]) / total),
  }));
  const label = `${score.name} ${parts.map(({ name, percent }) => `${PARTS[name]} ${percent}%`).join(", ")}`;
  return (
    <span className="score" role="img" aria-label={label} title={label}>
      {parts.map(({ name, percent }) => (
        <span key={name} className={name} style={{ flexGrow: score[name] }}>
          {isWorded && percent >= 12 && `${percent >= 25 ? `${PARTS[name]} ` : ""}${percent}%`}
        </span>
      ))}
    </span>
  );
}
