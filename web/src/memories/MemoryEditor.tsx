import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useSubmission } from "../lib/act";
import { get, patch, Refusal } from "../lib/api";
import { categories, layers, traces } from "../lib/types";
import type { Memory } from "../lib/types";
import { Check } from "../parts/Check";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { useProjects } from "../parts/ProjectSelect";
import { Select } from "../parts/Select";
import { address } from "./actions";
import { changes, draftOf, formKeys } from "./draft";
import type { DraftField } from "./draft";

/** Edits a memory as it was when the form opened, whatever happens to it meanwhile. */
export function MemoryEditor({ memory, onClose }: { memory: Memory; onClose: () => void }): VNode {
  const [base] = useState(memory);
  const [draft, setDraft] = useState(() => draftOf(memory));
  const [theirs, setTheirs] = useState<Memory>();
  const { busy, error, run } = useSubmission();
  const saveOver = (version: number): ((event: Event) => void) =>
    run(async () => {
      const fields = changes(draftOf(base), draft);
      try {
        if (Object.keys(fields).length > 0) await patch(address(base.id), { ...fields, version });
        onClose();
      } catch (failure) {
        if (failure instanceof Refusal && failure.status === 404) throw new Error("This memory has been deleted. Your text is still here to copy.", { cause: failure });
        const now = failure instanceof Refusal && failure.status === 409 ? await get<Memory>(address(base.id)) : undefined;
        if (!now || now.version === version) throw failure;
        setTheirs(now);
      }
    });
  const save = saveOver(base.version);
  const bind = (name: DraftField): { value: string; onValue: (value: string) => void } => ({
    value: draft[name],
    onValue: (value) => setDraft((old) => ({ ...old, [name]: value })),
  });
  const flag = (name: DraftField, label: string): VNode => <Check label={label} value={draft[name] !== ""} onValue={(on) => bind(name).onValue(on ? "yes" : "")} />;
  const time = (name: DraftField, label: string): VNode => <Field label={label} type="datetime-local" {...bind(name)} />;

  return (
    <form class="editor stack" aria-label="Edit the memory" onSubmit={save} onKeyDown={formKeys(save, onClose)}>
      <Field label="Text" type="area" focus {...bind("content")} />
      <div class="fields">
        <Select label="Layer" options={layers} {...bind("layer")} />
        <Select label="Category" options={categories} {...bind("category")} />
        <Field label="Project" placeholder="Global" suggestions={useProjects()} {...bind("project")} />
        <Field label="Tags" {...bind("tags")} />
      </div>
      <details>
        <summary>More fields</summary>
        <div class="fields">
          <Field label="Entities" hint="Names or handles, with commas between" wide {...bind("entities")} />
          <Field label="Title" {...bind("title")} />
          <Field label="Slug" {...bind("slug")} />
          <Select label="Trace" options={traces} {...bind("trace")} />
          <Field label="Private to" placeholder="Every agent sees it" {...bind("private_to")} />
          <Field label="Importance" type="number" hint="From 0 to 1" {...bind("importance")} />
          <Field label="Confidence" type="number" hint="From 0 to 1" {...bind("confidence")} />
          {time("said_at", "Said")}
          {time("expires_at", "Expires")}
          {time("about_from", "About, from")}
          {time("about_to", "About, until")}
          {time("valid_from", "True from")}
          {time("valid_to", "True until")}
          {time("due_at", "Due")}
          <Field label="Repeats" placeholder="every Friday at 5pm" {...bind("repeat")} />
        </div>
      </details>
      <Problem text={error} />
      {theirs && (
        <div class="callout stack" role="alert">
          <p>
            <strong>Conflict: this memory was changed while you were editing it.</strong> Your edit is not saved yet. It now reads:
          </p>
          <blockquote class="text">{theirs.content}</blockquote>
          <div class="row">
            <button type="button" onClick={saveOver(theirs.version)}>
              Save my changes over it
            </button>
            <button type="button" onClick={onClose}>
              Discard mine
            </button>
          </div>
        </div>
      )}
      <div class="spread">
        <div class="row">
          {flag("pinned", "Pinned")}
          {flag("sensitive", "Sensitive")}
        </div>
        <div class="row">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button class="primary" aria-busy={busy}>
            Save
          </button>
        </div>
      </div>
    </form>
  );
}
