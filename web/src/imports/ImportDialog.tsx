import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { path, query, remove } from "../lib/api";
import { changed, status } from "../lib/live";
import { count, percent } from "../lib/words";
import { Dialog } from "../parts/Dialog";
import { Problem } from "../parts/Problem";
import { ImportSummary } from "./ImportSummary";
import { upload } from "./upload";
import type { Outcome, Picked, Progress } from "./upload";

const stages = { reading: "Reading", restoring: "Restoring", proposing: "Looking for facts to propose" };

export function ImportDialog({ files, onClose }: { files: Picked[]; onClose: () => void }): VNode {
  const [stop] = useState(() => new AbortController());
  const [outcome, setOutcome] = useState<Outcome>();
  const [progress, setProgress] = useState<Progress>();
  const [made, setMade] = useState<Outcome["imports"]>([]);
  const [choices, setChoices] = useState({ date_order: "", author: "" });
  const { busy, error, run } = useSubmission();
  useEffect(() => () => stop.abort(), []);

  const send = (dry_run: boolean): ((event?: Event) => void) =>
    run(async () => {
      setOutcome(undefined);
      setProgress(undefined);
      const next = await upload(files, { ...choices, dry_run, user: status.value?.user }, setProgress, stop.signal).finally(() => changed.set("import"));
      setOutcome(next);
      setMade([...next.imports.filter(({ id }) => id), ...made]);
    });
  const undo = run(async () => {
    setProgress(undefined);
    for (const { id = "", user } of made) await remove(path`/v1/imports/${id}` + query({ user }));
    changed.set("import");
    toast.set({ text: "The import was undone." });
    onClose();
  });
  // A choice is offered once the server has asked for it, in the words of the command line.
  const asked = (flag: string): boolean => [error, ...(outcome?.problems.map(({ reason }) => reason) ?? [])].some((text) => text?.includes(flag));
  const [askedOrder, askedAuthor] = [choices.date_order || asked("--date-order"), choices.author || asked("--author")];
  const finished = outcome && !outcome.dry_run;
  const megabytes = files.reduce((sum, { file }) => sum + file.size, 0) / 1e6;

  return (
    <Dialog title={`Import ${files.length === 1 ? files[0]?.path : count(files.length, "file")}`} onClose={onClose}>
      {!outcome && !busy && (
        <p>
          {megabytes >= 1 && `${megabytes.toFixed(0)} MB. `}A dry run shows what would be added, with a sample of the texts. What is already here stays as it is, and an import can be undone as a whole.
        </p>
      )}
      <div class="stack" role="status">
        {busy && (
          <p class="progress small muted">
            {progress ? <progress key="known" aria-label="Import" value={progress.done} max={progress.total} /> : <progress aria-label="Import" />}
            {progress ? `${stages[progress.stage]}, ${percent(progress.done / progress.total)}` : "Working…"}
          </p>
        )}
        {outcome && <ImportSummary outcome={outcome} />}
      </div>
      <Problem text={error} />
      {askedOrder && (
        <label class="row">
          01/02/2024 means
          <select value={choices.date_order} onChange={(event) => setChoices({ ...choices, date_order: event.currentTarget.value })}>
            <option value="">Choose…</option>
            <option value="dmy">1 February</option>
            <option value="mdy">January 2</option>
          </select>
        </label>
      )}
      {askedAuthor && (
        <label class="row">
          Only this author
          <input value={choices.author} onInput={(event) => setChoices({ ...choices, author: event.currentTarget.value })} />
        </label>
      )}
      <div class="row end">
        {made.length > 0 && (
          <button class="danger" aria-busy={busy} onClick={undo}>
            Undo the import
          </button>
        )}
        <button class={finished ? "primary" : undefined} onClick={onClose}>
          {finished ? "Done" : busy ? "Stop" : "Cancel"}
        </button>
        {!finished && (
          <button disabled={busy} onClick={send(true)}>
            Dry run
          </button>
        )}
        {(!finished || (outcome.skipped > 0 && (askedOrder || askedAuthor))) && (
          <button class={finished ? undefined : "primary"} disabled={busy} onClick={send(false)}>
            {finished ? "Import the rest" : "Import"}
          </button>
        )}
      </div>
    </Dialog>
  );
}
