import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act } from "../lib/act";
import type { Memory } from "../lib/types";
import { IconButton } from "../parts/IconButton";
import { archive, change, restore } from "./actions";
import { DeleteDialog } from "./DeleteDialog";

interface Props {
  picked: Memory[];
  shown: number;
  onAll: () => void;
  onClear: () => void;
}

export function BulkBar({ picked, shown, onAll, onClear }: Props): VNode {
  // Those that the dialog names, whatever happens to the list behind it.
  const [doomed, setDoomed] = useState<Memory[]>();
  const pinned = picked.every((memory) => memory.pinned);
  const sensitive = picked.every((memory) => memory.sensitive);
  return (
    <div class="bulk" role="group" aria-label="Selected memories">
      <strong>{picked.length} selected</strong>
      {picked.length < shown && (
        <button class="link" onClick={onAll}>
          Select all {shown} shown
        </button>
      )}
      <button onClick={() => act(() => change(picked, { pinned: !pinned }))}>{pinned ? "Unpin" : "Pin"}</button>
      <button onClick={() => act(() => change(picked, { sensitive: !sensitive }))}>{sensitive ? "Not sensitive" : "Mark sensitive"}</button>
      {picked.some((memory) => memory.lifecycle !== "archived") && <button onClick={() => archive(picked)}>Archive</button>}
      {picked.some((memory) => memory.lifecycle === "archived") && <button onClick={() => restore(picked)}>Restore</button>}
      <button class="danger" onClick={() => setDoomed(picked)}>
        Delete
      </button>
      <IconButton icon="close" label="Clear the selection" onClick={onClear} />
      {doomed && <DeleteDialog list={doomed} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}
