import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { patch, path } from "../lib/api";
import { entityTypes } from "../lib/types";
import type { Entity } from "../lib/types";
import { Dialog } from "../parts/Dialog";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";

export function RenameDialog({ entity, onClose }: { entity: Entity; onClose: () => void }): VNode {
  const [name, setName] = useState(entity.name);
  const [type, setType] = useState(entity.type);
  const { error, run } = useSubmission();
  const save = run(async () => {
    const renamed = await patch<Entity>(path`/v1/entities/${entity.id}`, { name, type });
    toast.set({ text: "Renamed.", undo: () => patch(path`/v1/entities/${renamed.id}`, { name: entity.name, type: entity.type }) });
    onClose();
  });
  return (
    <Dialog title="Rename" onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <div class="fields">
          <Field label="Name" value={name} onValue={setName} />
          <Field label="Type" value={type} onValue={setType} suggestions={entityTypes} />
        </div>
        <p class="muted small">The old name still finds it, and no memory's text changes.</p>
        <Problem text={error} />
        <div class="row end">
          <button class="primary">Save</button>
        </div>
      </form>
    </Dialog>
  );
}
