import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";
import type { Memory } from "../lib/types";
import type { Pages } from "../lib/usePages";
import { More } from "../parts/More";
import { Problem } from "../parts/Problem";
import { BulkBar } from "./BulkBar";
import { MemoryRow } from "./MemoryRow";

interface Props {
  pages: Pages<Memory>;
  /** What to say when there are none. */
  none: string;
  selectable?: boolean;
}

export function MemoryList({ pages, none, selectable }: Props): VNode {
  const [selected, setSelected] = useState<string[]>([]);
  const [editing, setEditing] = useState<Memory[]>([]);
  const onSelect = useCallback((id: string, on: boolean) => setSelected((old) => (on ? [...old, id] : old.filter((other) => other !== id))), []);
  const onEdit = useCallback((memory: Memory, on: boolean) => setEditing((old) => (on ? [...old, memory] : old.filter((other) => other.id !== memory.id))), []);

  // A row that is being edited keeps its place, even if it leaves the list.
  const [places] = useState(() => new Map<string, number>());
  const rows = [...(pages.items ?? [])];
  for (const memory of editing) {
    const at = rows.findIndex((row) => row.id === memory.id);
    if (at >= 0) places.set(memory.id, at);
    else rows.splice(places.get(memory.id) ?? 0, 0, memory);
  }
  const chosen = new Set(selected);
  const picked = rows.filter((memory) => chosen.has(memory.id));

  return (
    <>
      <Problem text={pages.error} />
      {rows.length > 0 && (
        <ul class="card memories" aria-label="Memories">
          {rows.map((memory) => (
            <MemoryRow
              key={memory.id}
              memory={memory}
              editing={editing.some((other) => other.id === memory.id)}
              selected={chosen.has(memory.id)}
              onEdit={onEdit}
              onSelect={selectable ? onSelect : undefined}
            />
          ))}
        </ul>
      )}
      {pages.items && rows.length === 0 && none && <p class="empty">{none}</p>}
      <More pages={pages} eager />
      {picked.length > 0 && <BulkBar picked={picked} shown={rows.length} onAll={() => setSelected(rows.map((memory) => memory.id))} onClear={() => setSelected([])} />}
    </>
  );
}
