import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "./layout";

export interface Camera {
  size: Point;
  /** Where a place of the layout is on the screen. */
  project: (place: Point) => Point;
  zoom: (by: number, about?: Point) => void;
  pan: (x: number, y: number) => void;
  fit: (places: Point[]) => void;
}

/** Pans by drag, and zooms by wheel and pinch. */
export function useCamera(surface: RefObject<HTMLElement | null>): Camera {
  const [size, setSize] = useState({ x: 0, y: 0 });
  // The place that is in the middle of the screen, and the scale.
  const [view, setView] = useState({ x: 0, y: 0, k: 1 });
  const pan = (x: number, y: number): void => setView((v) => ({ ...v, x: v.x - x / v.k, y: v.y - y / v.k }));
  const zoom = (by: number, about = { x: 0, y: 0 }): void =>
    setView((v) => {
      const k = Math.max(0.1, Math.min(5, v.k * by));
      return { k, x: v.x + about.x / v.k - about.x / k, y: v.y + about.y / v.k - about.y / k };
    });
  const fingers = useRef(new Map<number, Point>()).current;

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const measure = (): void => setSize({ x: element.clientWidth, y: element.clientHeight });
    const watcher = new ResizeObserver(measure);
    watcher.observe(element);
    measure();
    const ended = new AbortController();
    const options = { signal: ended.signal, passive: false };
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const box = element.getBoundingClientRect();
      zoom(Math.exp(-event.deltaY / 400), { x: event.clientX - box.x - box.width / 2, y: event.clientY - box.y - box.height / 2 });
    };
    const onMove = ({ pointerId, x, y }: PointerEvent): void => {
      const was = fingers.get(pointerId);
      if (!was) return;
      const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
      if (other) zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(was.x - other.x, was.y - other.y) || 1));
      else pan(x - was.x, y - was.y);
      fingers.set(pointerId, { x, y });
    };
    element.addEventListener("wheel", onWheel, options);
    element.addEventListener("pointerdown", ({ pointerId, x, y, button }) => button === 0 && fingers.set(pointerId, { x, y }), options);
    addEventListener("pointermove", onMove, options);
    for (const name of ["pointerup", "pointercancel"] as const) addEventListener(name, (event) => fingers.delete(event.pointerId), options);
    return () => {
      watcher.disconnect();
      ended.abort();
    };
  }, []);

  return {
    size,
    pan,
    zoom,
    project: ({ x, y }) => ({ x: size.x / 2 + (x - view.x) * view.k, y: size.y / 2 + (y - view.y) * view.k }),
    fit: (places) => {
      if (places.length === 0) return;
      const [xs, ys] = [places.map((p) => p.x), places.map((p) => p.y)];
      const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
      const k = Math.min(1.5, (size.x - Math.min(200, size.x / 5)) / (right - left), (size.y - 80) / (bottom - top));
      setView({ x: (left + right) / 2, y: (top + bottom) / 2, k });
    },
  };
}
