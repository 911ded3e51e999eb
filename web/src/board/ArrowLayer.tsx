import type { ReactElement } from "react";
import type { DrawingColor, Side } from "../api/schema";
import { squaresFrom } from "./squares";

/** An arrow with no `from` is drawn as a ring. In a search it means a move to that square from anywhere. */
export interface Arrow {
  from?: string;
  to: string;
  color?: DrawingColor;
}

function Shape({ arrow: { from, to, color }, side }: { arrow: Arrow; side: Side }): ReactElement {
  const centreOf = (square: string): [number, number] => {
    const at = squaresFrom(side).indexOf(square);
    return [(at % 8) + 0.5, Math.floor(at / 8) + 0.5];
  };
  const [x, y] = centreOf(to);
  const [startX, startY] = centreOf(from ?? to);
  const length = Math.hypot(x - startX, y - startY);
  const degrees = (Math.atan2(y - startY, x - startX) * 180) / Math.PI;
  return length > 0 ? (
    <path
      className={color}
      transform={`translate(${startX} ${startY}) rotate(${degrees})`}
      d={`M0 -.09H${length - 0.6}v-.17l.42 .26l-.42 .26v-.17H0z`}
    />
  ) : (
    <circle className={color} cx={x} cy={y} r=".44" />
  );
}

export function ArrowLayer({ arrows, side }: { arrows: Arrow[]; side: Side }): ReactElement {
  return (
    <svg className="arrow-layer" viewBox="0 0 8 8" aria-hidden="true">
      {arrows.map((arrow, at) => (
        <Shape key={at} {...{ arrow, side }} />
      ))}
    </svg>
  );
}
