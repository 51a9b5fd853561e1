import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { path, post } from "../lib/api";
import type { Entity } from "../lib/types";
import { Dialog } from "../parts/Dialog";
import { EntityField } from "../parts/EntityField";
import { Problem } from "../parts/Problem";

export function MergeDialog({ entity, onClose }: { entity: Entity; onClose: () => void }): VNode {
  const [into, setInto] = useState("");
  const { error, run } = useSubmission();
  const save = run(async () => {
    await post(path`/v1/entities/${entity.id}/merge`, { into });
    toast.set({ text: "Merged.", undo: () => post(path`/v1/entities/${entity.id}/unmerge`) });
    onClose();
  });
  return (
    <Dialog title={`Merge ${entity.name}`} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <EntityField label="It is another name for" value={into} onValue={setInto} />
        <p class="muted small">No memory changes, so a merge can be undone at any time.</p>
        <Problem text={error} />
        <div class="row end">
          <button class="primary">Merge</button>
        </div>
      </form>
    </Dialog>
  );
}
