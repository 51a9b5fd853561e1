import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import type { Memory } from "../lib/types";
import { memories, shorten } from "../lib/words";
import { Check } from "../parts/Check";
import { Dialog } from "../parts/Dialog";
import { Problem } from "../parts/Problem";
import { Veil } from "../parts/Veil";
import { archive, erase } from "./actions";

const named = 3;

export function DeleteDialog({ list, onClose }: { list: Memory[]; onClose: () => void }): VNode {
  const { busy, error, run } = useSubmission();
  const [withTurns, setWithTurns] = useState(false);
  const turns = new Set(list.flatMap((memory) => memory.source.turn ?? [])).size;
  const confirm = run(async () => {
    await erase(list, withTurns);
    toast.set({ text: `Deleted ${memories(list.length)} for good.` });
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
      {turns > 0 && (
        <>
          <Check label={`Also delete the ${turns === 1 ? "turn" : `${turns} turns`} that ${list.length === 1 ? "it" : "they"} came from`} value={withTurns} onValue={setWithTurns} />
          <p class="muted">{withTurns ? "Proposals, notes and unconfirmed memories from the same turn go too." : "Otherwise what was said stays in its conversation."}</p>
        </>
      )}
      <Problem text={error} />
      <div class="row end">
        <button onClick={onClose}>Cancel</button>
        <button onClick={putAway}>Archive instead</button>
        <button class="primary danger" aria-busy={busy} onClick={confirm}>
          Delete for good
        </button>
      </div>
    </Dialog>
  );
}
