import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { act } from "../lib/act";
import type { Memory } from "../lib/types";
import { shorten } from "../lib/words";
import { IconButton } from "../parts/IconButton";
import { lift, useVeiled, Veil } from "../parts/Veil";
import { archive, change, restore } from "./actions";
import { DeleteDialog } from "./DeleteDialog";
import { LinkDialog } from "./LinkDialog";
import { MemoryEditor } from "./MemoryEditor";
import { MemoryFacts } from "./MemoryFacts";

interface Props {
  memory: Memory;
  editing: boolean;
  selected: boolean;
  onEdit: (memory: Memory, on: boolean) => void;
  onSelect?: (id: string, on: boolean) => void;
}

const excerptLength = 420;

export function MemoryRow({ memory, editing, selected, onEdit, onSelect }: Props): VNode {
  const [dialog, setDialog] = useState<"link" | "delete">();
  const [whole, setWhole] = useState(false);
  const veiled = useVeiled(memory.id, memory.sensitive);
  const row = useRef<HTMLLIElement>(null);
  const wasEditing = useRef(false);
  useLayoutEffect(() => {
    if (wasEditing.current && !editing) row.current?.querySelector<HTMLElement>("[aria-label=Edit]")?.focus();
    wasEditing.current = editing;
  }, [editing]);

  // The same node lets Preact pass over a row that has not changed.
  return useMemo(() => {
    const close = (): void => setDialog(undefined);
    const edit = (): void => {
      if (veiled) lift(memory.id);
      onEdit(memory, true);
    };
    if (editing) {
      return (
        <li ref={row} class="memory editing">
          <MemoryEditor memory={memory} onClose={() => onEdit(memory, false)} />
        </li>
      );
    }
    const text = whole ? memory.content : shorten(memory.content, excerptLength);
    return (
      <li ref={row} class="memory" data-state={memory.lifecycle} data-selected={selected}>
        {onSelect && (
          <input type="checkbox" aria-label={`Select: ${veiled ? "a sensitive memory" : memory.title}`} checked={selected} onChange={() => onSelect(memory.id, !selected)} />
        )}
        <p class="content">
          <Veil id={memory.id} sensitive={memory.sensitive} text={text} />
          {!veiled && text !== memory.content && (
            <button class="link" onClick={() => setWhole(true)}>
              Show all
            </button>
          )}
        </p>
        <div class="actions">
          <IconButton icon="edit" label="Edit" onClick={edit} />
          <IconButton icon="link" label="Link" onClick={() => setDialog("link")} />
          {memory.lifecycle === "archived" ? (
            <IconButton icon="restore" label="Restore" onClick={() => restore([memory])} />
          ) : (
            <IconButton icon="archive" label="Archive" onClick={() => archive([memory])} />
          )}
          <IconButton icon="trash" label="Delete" onClick={() => setDialog("delete")} />
          <IconButton icon="pin" label="Pin" pressed={memory.pinned} onClick={() => act(() => change([memory], { pinned: !memory.pinned }))} />
        </div>
        <MemoryFacts memory={memory} />
        {dialog === "link" && <LinkDialog memory={memory} onClose={close} />}
        {dialog === "delete" && <DeleteDialog list={[memory]} onClose={close} />}
      </li>
    );
  }, [memory, editing, selected, dialog, whole, veiled]);
}
