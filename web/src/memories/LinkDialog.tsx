import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { path, post, remove } from "../lib/api";
import { linkTypes } from "../lib/types";
import type { Link, Memory } from "../lib/types";
import { useSettled } from "../lib/useQuery";
import { linkWords, shorten } from "../lib/words";
import { Dialog } from "../parts/Dialog";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { Select } from "../parts/Select";
import { Veil } from "../parts/Veil";
import { useMemories } from "./read";

export function LinkDialog({ memory, onClose }: { memory: Memory; onClose: () => void }): VNode {
  const [type, setType] = useState("supports");
  const [words, setWords] = useState("");
  const { error, run } = useSubmission();
  const others = useMemories({}, useSettled(words)).items?.filter((other) => other.id !== memory.id);
  const link = async (to: Memory): Promise<void> => {
    const { id } = await post<Link>("/v1/links", { from: memory.id, type, to: to.id });
    toast.set({ text: "Linked.", undo: () => remove(path`/v1/links/${id}`) });
    onClose();
  };
  return (
    <Dialog title="Link to another memory" onClose={onClose}>
      <blockquote>
        <Veil id={memory.id} sensitive={memory.sensitive} text={shorten(memory.content, 160)} />
      </blockquote>
      <div class="fields">
        <Select label="This memory" options={linkTypes.map((name): [string, string] => [name, linkWords(name, true)])} value={type} onValue={setType} />
        <Field label="Find the other" type="search" value={words} onValue={setWords} />
      </div>
      <Problem text={error} />
      <ul class="lines">
        {others?.slice(0, 5).map((other) => (
          <li key={other.id} class="spread">
            <Veil id={other.id} sensitive={other.sensitive} text={shorten(other.content, 120)} />
            <button onClick={run(() => link(other))}>Link</button>
          </li>
        ))}
      </ul>
      {others?.length === 0 && <p class="empty">No other memory matches.</p>}
    </Dialog>
  );
}
