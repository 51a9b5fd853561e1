import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { get, patch, path, post, Refusal, remove } from "../lib/api";
import { href } from "../lib/route";
import { owner } from "../lib/types";
import type { Entity, Relation } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { Check } from "../parts/Check";
import { Dialog } from "../parts/Dialog";
import { EntityField } from "../parts/EntityField";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { sentence, spaced } from "./words";

interface Props {
  entity: string;
  name?: string;
  /** The stored relations to correct, which all say the same. With none, it adds one. */
  same?: Relation[];
  onClose: () => void;
}

/** Returns what the server takes for a name, and adds the entity if there is none. */
async function entityFor(name: string): Promise<string> {
  try {
    await get(path`/v1/entities/${name}`, { depth: 0, limit: 1 });
    return name;
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 404) throw error;
    return (await post<Entity>("/v1/entities", { name })).id;
  }
}

export function RelationDialog({ entity, name = entity, same = [], onClose }: Props): VNode {
  const old = same.at(-1);
  const typed = (id: string, text: string): string => (id === owner ? "me" : text);
  const [first] = useState({ from: old ? typed(old.from, old.from_name) : typed(entity, name), to: old ? typed(old.to, old.to_name) : "" });
  const [from, setFrom] = useState(first.from);
  const [label, setLabel] = useState(spaced(old?.label ?? ""));
  const [to, setTo] = useState(first.to);
  const [past, setPast] = useState(!!old?.past);
  const labels = useQuery(() => get<{ labels: { name: string }[] }>("/v1/graph/labels"), "", []).data?.labels ?? [];
  const { error, run } = useSubmission();
  const save = run(async () => {
    if (![from, label, to].every((text) => text.trim())) throw new Error("Fill in both ends and the relation.");
    const claim = {
      from: from === first.from ? (old ? undefined : entity) : await entityFor(from.trim()),
      label: old && label === spaced(old.label) ? undefined : label.trim().toLowerCase().replaceAll(/\s+/g, "_"),
      to: to === first.to ? undefined : await entityFor(to.trim()),
      past: past === !!old?.past ? undefined : past,
    };
    const saved = await Promise.all(old ? same.map((r) => patch<Relation>(path`/v1/relations/${r.id}`, claim)) : [post<Relation>("/v1/relations", claim)]);
    toast.set({ text: `Saved: ${sentence(saved[0] as Relation)}.` });
    onClose();
  });
  const drop = run(async () => {
    await Promise.all(same.map((r) => remove(path`/v1/relations/${r.id}`)));
    toast.set({ text: `Removed: ${sentence(old as Relation)}.` });
    onClose();
  });
  return (
    <Dialog title={old ? "Correct a relation" : "Add a relation"} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <div class="fields">
          <EntityField label="From" value={from} onValue={setFrom} />
          <Field label="Relation" value={label} onValue={setLabel} placeholder="works at" suggestions={labels.map((l) => spaced(l.name))} />
          <EntityField label="To" value={to} onValue={setTo} />
        </div>
        <Check label="It no longer holds" value={past} onValue={setPast} />
        {old?.memory && (
          <p class="muted small">
            It was read from <a href={href("memory", { id: old.memory })}>a memory</a>, whose text does not change.
          </p>
        )}
        <Problem text={error} />
        <div class="row end">
          {old && (
            <button type="button" onClick={drop}>
              Remove
            </button>
          )}
          <button class="primary">Save</button>
        </div>
      </form>
    </Dialog>
  );
}
