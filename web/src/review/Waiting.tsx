import type { VNode } from "preact";
import { status } from "../lib/live";
import { href } from "../lib/route";
import { useStore } from "../lib/store";
import { count } from "../lib/words";

/** Tells the owner that proposals wait, if any do. */
export function Waiting(): VNode | null {
  const waiting = useStore(status)?.proposals;
  if (!waiting) return null;
  return (
    <section class="callout calm spread" aria-label="Waiting proposals">
      <p>
        <strong>{count(waiting, "proposal waits", "proposals wait")} in the inbox.</strong> {waiting === 1 ? "It becomes a memory" : "They become memories"} only if you agree.
      </p>
      <a class="button" href={href("review")}>
        Open the inbox
      </a>
    </section>
  );
}
