import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactElement } from "react";
import type { GreyPicture } from "./greyPicture";
import type { Corners } from "./useScan";

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const KEY_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  address: string;
  picture: GreyPicture;
  /** The view is a square around these. */
  framed: Corners;
  corners: Corners;
  onCorners: (corners: Corners) => void;
}

function viewAround(corners: Corners): { left: number; top: number; side: number } {
  const xs = corners.map(([x = 0]) => x);
  const ys = corners.map(([, y = 0]) => y);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = 1.14 * Math.max(right - left, bottom - top);
  return { left: (left + right - side) / 2, top: (top + bottom - side) / 2, side };
}

/** The picture, with the board's outline on it. Its corners are dragged, or moved with the arrow keys. */
export function CornerEditor({ address, picture, framed, corners, onCorners }: Props): ReactElement {
  const root = useRef<SVGSVGElement>(null);
  const [dragged, setDragged] = useState<Corners>();
  const shown = dragged ?? corners;
  const { left, top, side } = viewAround(framed);
  const within = (value: number, start: number): number =>
    Math.round(10 * Math.min(Math.max(value, start), start + side)) / 10;
  const moved = (corner: number, x: number, y: number): Corners =>
    shown.map((each, at) => (at === corner ? [within(x, left), within(y, top)] : each));

  const drag = (corner: number, { currentTarget, pointerId, clientX, clientY }: PointerEvent): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(root.current?.getScreenCTM()?.inverse());
    setDragged(moved(corner, x, y));
  };
  const drop = (): void => {
    if (dragged) onCorners(dragged);
    setDragged(undefined);
  };
  const nudge = (corner: number, event: KeyboardEvent): void => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const [x = 0, y = 0] = shown[corner] ?? [];
    const distance = side / (event.shiftKey ? 20 : 200);
    onCorners(moved(corner, x + step[0] * distance, y + step[1] * distance));
  };

  return (
    <svg
      ref={root}
      className="scan-picture"
      viewBox={[left, top, side, side].join(" ")}
      role="group"
      aria-label="Your picture"
    >
      <image href={address} width={picture.width} height={picture.height} preserveAspectRatio="none" />
      <polygon points={shown.join(" ")} />
      {shown.map(([x, y], corner) => (
        <g
          key={corner}
          role="button"
          tabIndex={0}
          aria-label={`${CORNER_NAMES[corner] ?? ""} corner. Drag it, or use the arrow keys.`}
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={(event) => drag(corner, event)}
          onLostPointerCapture={drop}
          onKeyDown={(event) => nudge(corner, event)}
        >
          <circle className="reach" cx={x} cy={y} r={side / 14} />
          <circle className="handle" cx={x} cy={y} r={side / 50} />
        </g>
      ))}
    </svg>
  );
}
