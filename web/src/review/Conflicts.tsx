import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, path, post } from "../lib/api";
import type { Paged, Pair } from "../lib/types";
import { pageOf, usePages } from "../lib/usePages";
import { capital, shorten } from "../lib/words";
import { MemoryFacts } from "../memories/MemoryFacts";
import { More } from "../parts/More";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";

export function Conflicts(): VNode {
  const pages = usePages(async (limit, cursor) => pageOf("conflicts", await get<Paged<"conflicts", Pair>>("/v1/conflicts", { limit, cursor })), "", ["link", "memory"]);
  const settle = (conflict: Pair, keep: string) => (): void => act(() => post(path`/v1/conflicts/${conflict.id}/resolve`, { keep }), "Settled.");
  return (
    <Section title="Conflicts" lead="Until you settle one, assistants get both sides, dated and marked.">
      <Problem text={pages.error} />
      {pages.total === 0 && <p class="muted">No memories contradict each other.</p>}
      <ul class="lines">
        {pages.items?.map((conflict) => (
          <li key={conflict.id} class="stack">
            <div class="sides">
              {conflict.memories
                .toSorted((a, b) => Date.parse(a.said_at) - Date.parse(b.said_at))
                .map((memory, i) => (
                  <div key={memory.id} class="side stack">
                    <p class="muted small">
                      {i === 0 ? "Earlier" : "Later"}
                      {memory.pinned && ", pinned"}
                    </p>
                    <p>
                      <Veil id={memory.id} sensitive={memory.sensitive} text={shorten(memory.content, 600)} />
                    </p>
                    <MemoryFacts memory={{ ...memory, links: [] }} />
                    <button onClick={settle(conflict, memory.id)}>Keep the {i === 0 ? "earlier" : "later"}</button>
                  </div>
                ))}
            </div>
            <div class="spread">
              <p class="muted small">{capital(conflict.reason ?? "linked by hand")}.</p>
              <button onClick={settle(conflict, "both")}>Keep both</button>
            </div>
          </li>
        ))}
      </ul>
      <More pages={pages} />
    </Section>
  );
}
