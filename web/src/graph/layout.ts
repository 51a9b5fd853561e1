import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { SimulationLinkDatum, SimulationNodeDatum } from "d3-force";

export interface GraphNode {
  id: string;
  kind: "entity" | "memory";
  label: string;
  type: string;
  sensitive?: boolean;
  retired?: boolean;
  mentions?: number;
}

export interface GraphEdge {
  from: string;
  to: string;
  type: string;
  label?: string;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  since?: string;
}

export interface Point {
  x: number;
  y: number;
}

export type Places = Map<string, Point>;

interface Body extends SimulationNodeDatum {
  id: string;
}

/** Finds a place for each node that has none. One that has a place never moves, even after it has left the graph and come back. */
export function place(graph: Graph, places: Places, wide: boolean): void {
  if (graph.nodes.every((node) => places.has(node.id))) return;
  const bodies = graph.nodes.map(({ id }, i): Body => {
    const known = places.get(id);
    if (known) return { id, fx: known.x, fy: known.y };
    const beside = graph.edges.map((edge) => places.get(edge.from === id ? edge.to : edge.to === id ? edge.from : "")).find(Boolean);
    return beside ? { id, x: beside.x + 40 * Math.cos(2.4 * i), y: beside.y + 40 * Math.sin(2.4 * i) } : { id };
  });
  const links: SimulationLinkDatum<Body>[] = graph.edges.map((edge) => ({ source: edge.from, target: edge.to }));
  forceSimulation(bodies)
    .force("links", forceLink<Body, SimulationLinkDatum<Body>>(links).id((body) => body.id).distance(90))
    .force("apart", forceManyBody().strength(-420))
    .force("room", forceCollide(38))
    .force("x", forceX().strength(wide ? 0.06 : 0.13))
    .force("y", forceY().strength(wide ? 0.095 : 0.08))
    .stop()
    .tick(300);
  for (const { id, x = 0, y = 0 } of bodies) places.set(id, { x, y });
}

export const radius = (node: GraphNode): number => (node.kind === "memory" ? 4.5 : 8 + Math.min(8, 1.6 * Math.log2(1 + (node.mentions ?? 0))));
