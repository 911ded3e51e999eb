import { useQuery } from "@tanstack/react-query";
import {
  useCallback,
  useEffect,
  useRef,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
} from "react";
import type { Place } from "../api/schema";
import { loadSprites, type Scene, type Selection, type View } from "./scene";

const LARGEST_TILE = 480;
const STEPS: Record<string, Place> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

const centredOn = (
  { row, column, span = 1 }: Selection,
  size: number,
  [width, height]: [number, number],
): View => ({
  x: column + span / 2 - width / size / 2,
  y: row + span / 2 - height / size / 2,
  size,
});

interface Props {
  scene: Scene;
  selected?: Selection;
  onSelect: (place: Place) => void;
}

/** Drag to pan; wheel, pinch or buttons to zoom; click or arrow keys to choose a tile. */
export function MosaicCanvas({ scene, selected, onSelect }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useRef<View>({ x: 0, y: 0, size: 0 });
  const frame = useRef(0);
  const pointers = useRef(new Map<number, [number, number]>());
  const travelled = useRef(0);
  const sprites = useQuery({
    queryKey: ["sprites"],
    queryFn: loadSprites,
    staleTime: Infinity,
    gcTime: Infinity,
  }).data;

  const area = (): [number, number] => [canvas.current?.clientWidth ?? 0, canvas.current?.clientHeight ?? 0];
  const fitted = useCallback((): View => {
    const [width, height] = area();
    const size = 0.97 * Math.min(width / scene.columns, height / scene.rows);
    return { x: (scene.columns - width / size) / 2, y: (scene.rows - height / size) / 2, size };
  }, [scene]);

  const show = useCallback(
    (next: View): void => {
      const [width, height] = area();
      if (width === 0) return;
      // Some of the grid always stays in sight.
      const within = (start: number, shown: number, length: number): number =>
        Math.min(Math.max(start, -shown * 0.9), length - shown * 0.1);
      const { x, y, size } = next.size > 0 ? next : fitted();
      view.current = {
        x: within(x, width / size, scene.columns),
        y: within(y, height / size, scene.rows),
        size,
      };
      cancelAnimationFrame(frame.current);
      frame.current = requestAnimationFrame(() => {
        const pen = canvas.current?.getContext("2d");
        if (!pen) return;
        const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
        if (pen.canvas.width !== across || pen.canvas.height !== down)
          Object.assign(pen.canvas, { width: across, height: down });
        pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
        scene.draw(
          pen,
          width,
          height,
          view.current,
          sprites ?? new Map<string, HTMLCanvasElement>(),
          selected,
        );
      });
    },
    [scene, sprites, selected, fitted],
  );

  const zoom = useCallback(
    (factor: number, x = area()[0] / 2, y = area()[1] / 2): void => {
      const old = view.current;
      const size = Math.max(Math.min(old.size * factor, LARGEST_TILE), fitted().size / 2);
      show({ x: old.x + x / old.size - x / size, y: old.y + y / old.size - y / size, size });
    },
    [show, fitted],
  );

  /** Buttons and keys have no pointer position to zoom on, so they centre the chosen tile. */
  const zoomOnChosen = (factor: number): void => {
    if (selected) view.current = centredOn(selected, view.current.size, area());
    zoom(factor);
  };

  useEffect(() => {
    view.current = { x: 0, y: 0, size: 0 };
  }, [scene]);

  useEffect(() => {
    if (!selected) return;
    canvas.current?.scrollIntoView({ block: "nearest" });
    const [width, height] = area();
    if (selected.span) {
      view.current = centredOn(selected, Math.min(width, height) / (selected.span + 1), [width, height]);
      return;
    }
    const { x, y, size } = view.current;
    const isInSight = (at: number, start: number, shown: number): boolean =>
      at >= start && at + 1 <= start + shown;
    if (isInSight(selected.column, x, width / size) && isInSight(selected.row, y, height / size)) return;
    view.current = centredOn(selected, size, [width, height]);
  }, [selected]);

  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    // React's own wheel listener is passive, and could not keep the page from scrolling.
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoom(
        Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.002)),
        event.offsetX,
        event.offsetY,
      );
    };
    const observer = new ResizeObserver(() => show(view.current));
    observer.observe(element);
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => {
      observer.disconnect();
      element.removeEventListener("wheel", onWheel);
    };
  }, [show, zoom]);

  const pointOf = ({ nativeEvent }: PointerEvent): [number, number] => [
    nativeEvent.offsetX,
    nativeEvent.offsetY,
  ];
  const onPointerDown = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    travelled.current = pointers.current.size === 0 ? 0 : Infinity;
    pointers.current.set(event.pointerId, pointOf(event));
  };
  const onPointerMove = (event: PointerEvent): void => {
    const from = pointers.current.get(event.pointerId);
    if (!from) return;
    const [x, y] = pointOf(event);
    const other = [...pointers.current].find(([id]) => id !== event.pointerId)?.[1];
    pointers.current.set(event.pointerId, [x, y]);
    travelled.current += Math.hypot(x - from[0], y - from[1]);
    const old = view.current;
    const share = (other ? 0.5 : 1) / old.size;
    show({ ...old, x: old.x - (x - from[0]) * share, y: old.y - (y - from[1]) * share });
    if (!other) return;
    const spread = ([a, b]: [number, number]): number => Math.max(1, Math.hypot(a - other[0], b - other[1]));
    zoom(spread([x, y]) / spread(from), (x + other[0]) / 2, (y + other[1]) / 2);
  };
  const onPointerUp = (event: PointerEvent): void => {
    if (!pointers.current.delete(event.pointerId) || travelled.current > 6) return;
    const [x, y] = pointOf(event);
    const { size } = view.current;
    const place = {
      row: Math.floor(view.current.y + y / size),
      column: Math.floor(view.current.x + x / size),
    };
    if (scene.at(place)) onSelect(place);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    const place =
      step && selected
        ? { row: selected.row + step.row, column: selected.column + step.column }
        : { row: 0, column: 0 };
    if (step) {
      if (Math.min(place.row, place.column) >= 0 && place.row < scene.rows && place.column < scene.columns)
        onSelect(place);
    } else if (!event.ctrlKey && ["+", "=", "-"].includes(event.key))
      zoomOnChosen(event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  };

  return (
    <div className="mosaic-view">
      <canvas
        ref={canvas}
        role="application"
        aria-label="The mosaic. Arrow keys choose a tile; plus and minus zoom."
        tabIndex={0}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={({ pointerId }) => pointers.current.delete(pointerId)}
        onKeyDown={onKeyDown}
      />
      <div className="row zoom">
        <button type="button" aria-label="Zoom in" onClick={() => zoomOnChosen(2)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zoomOnChosen(0.5)}>
          −
        </button>
        <button type="button" onClick={() => show(fitted())}>
          Fit
        </button>
      </div>
    </div>
  );
}
