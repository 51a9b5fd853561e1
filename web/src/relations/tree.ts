import type { EntityName, Relation } from "../lib/types";

export interface Placed extends EntityName {
  via?: string;
  more?: Record<string, number>;
  unnamed?: boolean;
  proposed?: boolean;
  sensitive?: boolean;
}

export interface Surrounding {
  entities: Placed[];
  relations: Relation[];
}

export interface Spot {
  entity: Placed;
  /** Of its middle. */
  x: number;
  y: number;
  /** 1 if it is to the right of the entity that it was reached from, and -1 if to the left. */
  side: number;
}

export const pill = { width: 124, height: 24 };
const [column, row] = [pill.width + 104, 32];

/** Lays the entities out as trees that branch sideways, so that every name and label is level and none overlaps another. */
export function layOut(entities: Placed[], twoSided: boolean): Map<string, Spot> {
  const children = Map.groupBy(entities, (e) => e.via ?? "");
  const rows = (e: Placed): number => Math.max(1, sum(children.get(e.id) ?? []));
  const sum = (list: Placed[]): number => list.reduce((total, e) => total + rows(e), 0);
  const spots = new Map<string, Spot>();
  const stack = (list: Placed[], x: number, top: number, side: number): void => {
    for (const entity of list) {
      spots.set(entity.id, { entity, x, y: (top + rows(entity) / 2) * row, side });
      stack(children.get(entity.id) ?? [], x + side * column, top, side);
      top += rows(entity);
    }
  };
  let top = 0;
  for (const root of children.get("") ?? []) {
    // People go to the right and the rest to the left, until a side is much the fuller.
    const isPerson = (e: Placed): number => Number(e.type === "person" || e.type === "pet");
    const right = (children.get(root.id) ?? []).toSorted((a, b) => isPerson(b) - isPerson(a) || a.type.localeCompare(b.type));
    const left: Placed[] = [];
    while (twoSided && right.length > 1 && sum(right) - sum(left) > rows(right.at(-1) as Placed)) left.unshift(right.pop() as Placed);
    const height = Math.max(1, sum(left), sum(right));
    spots.set(root.id, { entity: root, x: 0, y: (top + height / 2) * row, side: 1 });
    stack(right, column, top + (height - sum(right)) / 2, 1);
    stack(left, -column, top + (height - sum(left)) / 2, -1);
    top += height + 0.5;
  }
  return spots;
}
