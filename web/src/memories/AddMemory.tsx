import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { request } from "../lib/api";
import { categories, layers } from "../lib/types";
import { Check } from "../parts/Check";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { useProjects } from "../parts/ProjectSelect";
import { Select } from "../parts/Select";
import { formKeys, splitList } from "./draft";

export function AddMemory({ project: initial, onClose }: { project: string; onClose: () => void }): VNode {
  const [content, setContent] = useState("");
  const [project, setProject] = useState(initial);
  const [tags, setTags] = useState("");
  const [layer, setLayer] = useState("");
  const [category, setCategory] = useState("");
  const [pinned, setPinned] = useState(false);
  const [sensitive, setSensitive] = useState(false);
  const { busy, error, run } = useSubmission();
  const save = run(async () => {
    const fields = { content, project: project.trim(), tags: splitList(tags), layer: layer || null, category: category || null, pinned, sensitive };
    const { status } = await request("POST", "/v1/memories", JSON.stringify(fields));
    toast.set({ text: status === 201 ? "Remembered." : "That is already known." });
    onClose();
  });
  return (
    <form class="card stack" aria-label="Add a memory" onSubmit={save} onKeyDown={formKeys(save, onClose)}>
      <Field label="What should be remembered?" type="area" placeholder="One fact that stands alone, such as: Sarah moved to Lisbon last Tuesday" value={content} onValue={setContent} focus />
      <div class="fields">
        <Field label="Project" placeholder="Global" value={project} onValue={setProject} suggestions={useProjects()} />
        <Field label="Tags" value={tags} onValue={setTags} />
        <Select label="Layer" options={[["", "Work it out"], ...layers]} value={layer} onValue={setLayer} />
        <Select label="Category" options={[["", "Work it out"], ...categories]} value={category} onValue={setCategory} />
      </div>
      <Problem text={error} />
      <div class="spread">
        <div class="row">
          <Check label="Pinned" value={pinned} onValue={setPinned} />
          <Check label="Sensitive" value={sensitive} onValue={setSensitive} />
        </div>
        <div class="row">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button class="primary" aria-busy={busy}>
            Remember
          </button>
        </div>
      </div>
    </form>
  );
}
