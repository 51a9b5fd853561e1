import { shorten } from "../lib/words";
import { radius } from "./layout";
import type { GraphNode, Point } from "./layout";

export interface Label {
  text: string;
  /** Of its middle, from the node's. */
  offset: Point;
}

interface Box extends Point {
  width: number;
  height: number;
}

const overlap = (a: Box, b: Box): boolean => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/**
 * Labels nodes in the order given, each on a side where it covers nothing. One that
 * finds no room has no label until the owner zooms in, so none is ever unreadable.
 */
export function arrange(nodes: GraphNode[], at: (id: string) => Point, size: Point): Map<string, Label> {
  const marks = nodes.map((node) => ({ ...at(node.id), width: 2 * radius(node), height: 2 * radius(node), kind: node.kind }));
  const taken: Box[] = [];
  const labels = new Map<string, Label>();
  for (const node of nodes) {
    const text = node.sensitive ? "Sensitive" : shorten(node.label, node.kind === "entity" ? 22 : 30);
    // A CJK character is twice as wide.
    const letters = [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1), 0);
    const [width, height, r, centre] = [letters * (node.kind === "entity" ? 7.6 : 6.2) + 4, 15, radius(node) + 3, at(node.id)];
    const sides = [
      { x: 0, y: r + height / 2 },
      { x: r + width / 2, y: 0 },
      { x: -r - width / 2, y: 0 },
      { x: 0, y: -r - height / 2 },
    ];
    const boxAt = (offset: Point): Box => ({ x: centre.x + offset.x, y: centre.y + offset.y, width, height });
    const clearOf = (others: Box[]): Point | undefined =>
      sides.find((side) => Math.abs(boxAt(side).x - size.x / 2) < (size.x - width) / 2 && !others.some((other) => overlap(boxAt(side), other)));
    // An entity's name matters more than a memory's dot.
    const offset = clearOf([...taken, ...marks]) ?? (node.kind === "entity" ? (clearOf([...taken, ...marks.filter((mark) => mark.kind === "entity")]) ?? clearOf(taken)) : undefined);
    if (offset) {
      taken.push(boxAt(offset));
      labels.set(node.id, { text, offset });
    }
  }
  return labels;
}
