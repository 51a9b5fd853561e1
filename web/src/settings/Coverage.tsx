import type { VNode } from "preact";
import { status } from "../lib/live";
import { useStore } from "../lib/store";
import { count, percent } from "../lib/words";
import { Meter } from "../parts/Meter";

/** The embedding model, and how much it has read. */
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
    </div>
  );
}
