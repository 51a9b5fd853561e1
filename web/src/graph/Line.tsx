import type { VNode } from "preact";
import type { Point } from "./layout";

interface Props {
  type: string;
  from: Point;
  to: Point;
  /** How far short of its end it stops. */
  gap?: number;
  lit?: boolean;
  label?: string;
}

/** An edge. Each type has its own dashes as well as its own colour. */
export function Line({ type, from, to, gap = 0, lit, label }: Props): VNode {
  const length = Math.max(0, Math.hypot(to.x - from.x, to.y - from.y) - gap);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <g class={`edge ${type}`} data-lit={lit}>
      <g transform={`translate(${from.x} ${from.y}) rotate(${angle})`}>
        <line x2={length} />
        {type !== "mentions" && type !== "contradicts" && <path d={`M${length} 0l-7 3.5v-7z`} />}
      </g>
      {label && (
        <text x={(from.x + to.x) / 2} y={(from.y + to.y) / 2}>
          {label.replaceAll("_", " ")}
        </text>
      )}
    </g>
  );
}
