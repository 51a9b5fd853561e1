import type { VNode } from "preact";
import { status } from "../lib/live";
import { useStore } from "../lib/store";
import { count, percent } from "../lib/words";
import { Meter } from "../parts/Meter";

/** The embedding model, how much it has read, and whether the reader and the judge have their models. */
export function Coverage(): VNode | null {
  const now = useStore(status);
  if (!now) return null;
  const { model, state, error, done = 0, total } = now.embedder;
  return (
    <div class="stack tight small">
      <p class="progress">
        <Meter label="Embedding coverage" value={now.texts ? now.embedded / now.texts : 0} /> {now.embedded.toLocaleString()} of {count(now.texts, "text")} embedded
      </p>
      <p class="muted">
        {model} is {state}
        {state === "downloading" && total ? ` (${percent(done / total)})` : ""}. {error && `Search goes by keywords meanwhile: ${error}`}
      </p>
      <p class="muted">
        The reader is {now.reader.state}. {now.reader.state !== "ready" && `Conversations wait to be learned from${now.reader.error ? `: ${now.reader.error}` : "."}`}
      </p>
      <p class="muted">
        The judge is {now.judge.state}. {now.judge.state !== "ready" && `No fact retires another meanwhile${now.judge.error ? `: ${now.judge.error}` : "."}`}
      </p>
    </div>
  );
}
