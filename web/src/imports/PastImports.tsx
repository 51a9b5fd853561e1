import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { get, path, remove } from "../lib/api";
import { moment } from "../lib/time";
import { useQuery } from "../lib/useQuery";
import { count, memories } from "../lib/words";
import { Dialog } from "../parts/Dialog";
import { Problem } from "../parts/Problem";
import { formatsInWords } from "./upload";

interface Import {
  id: string;
  formats: string[];
  started_at: string;
  finished: boolean;
  memories: number;
  turns: number;
}

const contents = (past: Import): string => `${memories(past.memories)} and ${count(past.turns, "turn")}`;

export function PastImports(): VNode {
  const { data, reload } = useQuery(() => get<{ imports: Import[] }>("/v1/imports"), "", ["import", "tick"]);
  const [doomed, setDoomed] = useState<Import>();
  const { busy, error, run } = useSubmission();
  const close = (): void => setDoomed(undefined);
  const undo = run(async () => {
    await remove(path`/v1/imports/${doomed?.id ?? ""}`);
    toast.set({ text: "The import was undone." });
    reload();
    close();
  });
  return (
    <>
      <ul class="stack tight" aria-label="Past imports">
        {data?.imports.map((past) => (
          <li key={past.id} class="spread">
            <p class="small">
              {formatsInWords(past.formats)}: {contents(past)} <span class="muted">· {moment(past.started_at)}</span> {!past.finished && <span class="chip time">unfinished</span>}
            </p>
            <button onClick={() => setDoomed(past)}>Undo</button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title="Undo this import?" onClose={close}>
          <p>This deletes for good the {contents(doomed)} that it added, with your edits to them. What was here before stays.</p>
          <Problem text={error} />
          <div class="row end">
            <button onClick={close}>Cancel</button>
            <button class="primary danger" aria-busy={busy} onClick={undo}>
              Undo the import
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
