import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import type { Memory } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { memories, shorten } from "../lib/words";
import { Check } from "../parts/Check";
import { Dialog } from "../parts/Dialog";
import { Problem } from "../parts/Problem";
import { Veil } from "../parts/Veil";
import { archive } from "./actions";
import { DeletePreview } from "./DeletePreview";
import { erase, outcomeInWords, previewDelete } from "./deleting";
import type { Reach } from "./deleting";

const named = 3;

export function DeleteDialog({ list, onClose }: { list: Memory[]; onClose: () => void }): VNode {
  const { busy, error, run } = useSubmission();
  const [reach, setReach] = useState<Reach>("sentences");
  const [restore, setRestore] = useState(false);
  const { data: preview, error: previewError } = useQuery(() => previewDelete(list, reach), reach, []);
  // Nothing is deleted before its dry run is on show.
  const previewed = preview?.reach === reach;
  const hasCopies = !!preview && preview.removed.length + preview.withheld.length > 0;
  const turns = new Set(list.flatMap((memory) => memory.source.turn ?? [])).size;
  const choose = (option: Reach) => (on: boolean) => setReach(on ? option : "sentences");
  const confirm = run(async () => {
    const behind = await erase(list, reach, restore);
    toast.set({ text: outcomeInWords(list.length, behind), failed: behind.length > 0 });
    onClose();
  });
  const putAway = (): void => {
    archive(list);
    onClose();
  };
  return (
    <Dialog title={`Delete ${list.length === 1 ? "this memory" : memories(list.length)} for good?`} onClose={onClose}>
      {list.slice(0, named).map((memory) => (
        <blockquote key={memory.id}>
          <Veil id={memory.id} sensitive={memory.sensitive} text={shorten(memory.content, 160)} />
        </blockquote>
      ))}
      {list.length > named && <p class="muted">and {list.length - named} more</p>}
      <p>Deleting is permanent, and takes earlier versions and links with it. An archived memory is not recalled either, and can be restored.</p>
      <div class="stack tight options">
        {(hasCopies || reach === "keep_turns") && <Check label="Keep the conversations' text" value={reach === "keep_turns"} onValue={choose("keep_turns")} />}
        {preview && turns > 0 && (
          <Check label={`Delete all of the ${turns === 1 ? "turn" : `${turns} turns`} that ${list.length === 1 ? "it" : "they"} came from`} value={reach === "turn"} onValue={choose("turn")} />
        )}
        {!!preview?.replaced.length && <Check label={`Restore what ${list.length === 1 ? "it" : "they"} replaced`} value={restore} onValue={setRestore} />}
        {preview?.replaced.slice(0, named).map(({ id, content, sensitive }) => (
          <blockquote key={id}>
            <Veil id={id} sensitive={sensitive} text={shorten(content, 160)} />
          </blockquote>
        ))}
      </div>
      <div class="stack delete-preview" aria-live="polite" aria-busy={!previewed && !previewError}>
        {preview ? <DeletePreview preview={preview} several={list.length > 1} /> : !previewError && <p class="muted">Looking for copies…</p>}
      </div>
      <div class="stack dialog-foot">
        <Problem text={error ?? previewError} />
        <div class="row end">
          <button onClick={onClose}>Cancel</button>
          <button onClick={putAway}>Archive instead</button>
          <button class="primary danger" disabled={!previewed} aria-busy={busy} onClick={confirm}>
            Delete for good
          </button>
        </div>
      </div>
    </Dialog>
  );
}
