import type { VNode } from "preact";
import { href } from "../lib/route";
import { day, moment, span } from "../lib/time";
import type { Memory } from "../lib/types";
import { author, capital, count, percent } from "../lib/words";
import { EntityChip } from "../parts/EntityChip";
import { Meter } from "../parts/Meter";
import { ProjectChip } from "../parts/ProjectChip";
import { useVeiled } from "../parts/Veil";

export function due(memory: Memory): string {
  if (memory.missed_at) return `Overdue since ${moment(memory.missed_at)}`;
  return memory.due_at ? `Due ${moment(memory.due_at)}${memory.repeat ? ", repeats" : ""}` : "";
}

/** What is known of a memory besides its text. */
export function MemoryFacts({ memory }: { memory: Memory }): VNode {
  const veiled = useVeiled(memory.id, memory.sensitive);
  const when = due(memory) || (memory.about && `About ${span(memory.about)}`);
  const disputed = memory.lifecycle === "active" && memory.links.some((link) => link.type === "contradicts" && !link.resolved_at);
  return (
    <div class="facts">
      <span class="chips">
        {memory.lifecycle !== "active" && <span class="chip state">{capital(memory.lifecycle)}</span>}
        {disputed && (
          <a class="chip bad" href="#/review">
            Conflict
          </a>
        )}
        <ProjectChip project={memory.project} />
        {!veiled && memory.entities.map((entity) => <EntityChip key={entity.id} entity={entity} />)}
        {!veiled &&
          memory.tags.map((tag) => (
            <a key={tag} class="chip" href={href("memories", { tag })}>
              #{tag}
            </a>
          ))}
        {when && <span class={memory.missed_at ? "chip bad" : "chip time"}>{when}</span>}
      </span>
      <span class="notes">
        <span>
          {memory.layer === "facts" ? capital(memory.category) : `${capital(memory.layer)} / ${memory.category}`}
        </span>
        <span>From {author(memory.source)}</span>
        <span title="Confidence">{percent(memory.confidence)} sure</span>
        <span class="strength">
          Strength <Meter label={`Recall strength, after ${count(memory.recall.count, "use")}`} value={memory.recall.strength} />
        </span>
        <a href={href("memory", { id: memory.id })} title="Details and lineage">
          {day(memory.said_at)}
          {memory.links.length > 0 && ` · ${count(memory.links.length, "link")}`}
        </a>
      </span>
    </div>
  );
}
