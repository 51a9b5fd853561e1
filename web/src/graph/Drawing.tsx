import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../parts/IconButton";
import { arrange } from "./labels";
import { place, radius } from "./layout";
import type { Graph, GraphNode, Places, Point } from "./layout";
import { Line } from "./Line";
import { useCamera } from "./useCamera";

interface Props {
  graph: Graph;
  selected?: string;
  onSelect: (id?: string) => void;
  onExpand: (id: string) => void;
}

const arrows: Record<string, [number, number] | undefined> = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

/** SVG and not a canvas, so that a keyboard and a screen reader can reach each node. */
export function Drawing({ graph, selected, onSelect, onExpand }: Props): VNode {
  const surface = useRef<HTMLDivElement>(null);
  const camera = useCamera(surface);
  const [places] = useState((): Places => new Map());
  const [hovered, setHovered] = useState<string>();
  useMemo(() => place(graph, places, innerWidth > 760), [graph]);
  const placeOf = (id: string): Point => places.get(id) ?? { x: 0, y: 0 };
  const at = (id: string): Point => camera.project(placeOf(id));
  const fit = (): void => camera.fit(graph.nodes.map((node) => placeOf(node.id)));
  useLayoutEffect(fit, [camera.size.x, graph.nodes.length > 0]);

  const byId = new Map(graph.nodes.map((node) => [node.id, node]));
  const focus = [hovered, selected].find((id) => id && byId.has(id));
  const touching = graph.edges.filter((edge) => edge.from === focus || edge.to === focus);
  const near = new Set([focus, ...touching.flatMap((edge) => [edge.from, edge.to])]);
  const rank = (node: GraphNode): number => (node.id === focus ? 4e9 : near.has(node.id) ? 2e9 : 0) + (node.kind === "entity" ? 1 + (node.mentions ?? 0) : 0);
  const labels = arrange(graph.nodes.toSorted((a, b) => rank(b) - rank(a)), at, camera.size);

  const onKey = (event: KeyboardEvent): void => {
    const move = arrows[event.key];
    if (move) camera.pan(...move);
    else if (event.key === "+" || event.key === "=" || event.key === "-") camera.zoom(event.key === "-" ? 0.8 : 1.25);
    else if (event.key === "Escape") onSelect(undefined);
    else return;
    event.preventDefault();
  };
  const reveal = (id: string): void => {
    const { x, y } = at(id);
    if (x < 0 || y < 0 || x > camera.size.x || y > camera.size.y) camera.pan(camera.size.x / 2 - x, camera.size.y / 2 - y);
    setHovered(id);
  };

  return (
    <div ref={surface} class="drawing" onKeyDown={onKey}>
      <svg role="group" aria-label="The graph. Arrow keys move it, and plus and minus zoom." data-focused={!!focus}>
        {graph.edges.map((edge) => {
          const [to, lit] = [byId.get(edge.to), touching.includes(edge)];
          return <Line key={JSON.stringify(edge)} type={edge.type} from={at(edge.from)} to={at(edge.to)} gap={to ? radius(to) + 2 : 0} lit={lit} label={lit ? edge.label : ""} />;
        })}
        {graph.nodes.map((node) => {
          const [{ x, y }, r] = [at(node.id), radius(node)];
          return (
            <g
              key={node.id}
              class={`node ${node.kind}`}
              transform={`translate(${x.toFixed(1)} ${y.toFixed(1)})`}
              data-type={node.type}
              data-retired={node.retired}
              data-lit={near.has(node.id)}
              role="button"
              tabindex={0}
              aria-label={`${node.sensitive ? "Sensitive" : node.label} (${node.kind === "entity" ? node.type : node.retired ? "retired memory" : "memory"})`}
              aria-pressed={node.id === selected}
              onClick={() => onSelect(node.id)}
              onDblClick={() => onExpand(node.id)}
              onKeyDown={(event) => (event.key === "Enter" || event.key === " ") && (event.preventDefault(), onSelect(node.id))}
              onPointerEnter={() => setHovered(node.id)}
              onPointerLeave={() => setHovered(undefined)}
              onFocusIn={() => reveal(node.id)}
              onFocusOut={() => setHovered(undefined)}
            >
              <circle class="reach" r={r + 7} />
              {node.kind === "entity" ? <circle class="mark" r={r} /> : <rect class="mark" x={-r} y={-r} width={2 * r} height={2 * r} rx="3" />}
            </g>
          );
        })}
        <g aria-hidden="true">
          {[...labels].map(([id, { text, offset }]) => (
            <text
              key={id}
              class={`label ${byId.get(id)?.kind}`}
              data-retired={byId.get(id)?.retired}
              data-lit={near.has(id)}
              x={at(id).x + offset.x}
              y={at(id).y + offset.y}
              onClick={() => onSelect(id)}
            >
              {text}
            </text>
          ))}
        </g>
      </svg>
      <div class="zoom">
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoom(1.3)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoom(1 / 1.3)} />
        <IconButton icon="fit" label="Fit to the window" onClick={fit} />
      </div>
    </div>
  );
}
