import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { get, path, post } from "../lib/api";
import { entityTypes } from "../lib/types";
import type { Entity, Memory, Paged } from "../lib/types";
import { pageOf, usePages } from "../lib/usePages";
import { memories, shorten } from "../lib/words";
import { Check } from "../parts/Check";
import { Dialog } from "../parts/Dialog";
import { Field } from "../parts/Field";
import { More } from "../parts/More";
import { Problem } from "../parts/Problem";

export function SplitDialog({ entity, onClose }: { entity: Entity; onClose: () => void }): VNode {
  const [chosen, setChosen] = useState<string[]>([]);
  const [name, setName] = useState(entity.name);
  const [type, setType] = useState(entity.type);
  const pages = usePages(async (limit, cursor) => pageOf("memories", await get<Paged<"memories", Memory>>(path`/v1/entities/${entity.id}/timeline`, { limit, cursor })), entity.id, []);
  const { error, run } = useSubmission();
  const save = run(async () => {
    if (chosen.length === 0) throw new Error("Choose the memories to move.");
    const part = await post<Entity>(path`/v1/entities/${entity.id}/split`, { memories: chosen, name: name === entity.name ? undefined : name, type });
    toast.set({ text: `Moved ${memories(chosen.length)} to ${part.id}.`, undo: () => post(path`/v1/entities/${part.id}/unsplit`) });
    onClose();
  });
  return (
    <Dialog title={`Split ${entity.name}`} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <p class="muted small">Choose the memories that are about someone or something else. No text changes, and a split can be undone at any time.</p>
        <div class="stack scrolling">
          {pages.items?.map((m) => (
            <Check
              key={m.id}
              label={m.sensitive ? `A sensitive memory (${m.id})` : shorten(m.content, 160)}
              value={chosen.includes(m.id)}
              onValue={(on) => setChosen(on ? [...chosen, m.id] : chosen.filter((id) => id !== m.id))}
            />
          ))}
          <More pages={pages} />
        </div>
        <div class="fields">
          <Field label="Their name" value={name} onValue={setName} />
          <Field label="Type" value={type} onValue={setType} suggestions={entityTypes} />
        </div>
        <Problem text={error} />
        <div class="row end">
          <button class="primary">Split</button>
        </div>
      </form>
    </Dialog>
  );
}
