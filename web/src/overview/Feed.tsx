import type { VNode } from "preact";
import { feed } from "../lib/live";
import { href } from "../lib/route";
import { useStore } from "../lib/store";
import { ago } from "../lib/time";
import type { LiveEvent } from "../lib/types";
import { author, capital, shorten } from "../lib/words";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";

const length = 14;

/** Who did what to a memory, and when. The event holds the memory as it is now. */
function deed({ type, memory }: LiveEvent): string | undefined {
  if (type === "memory.deleted") return "A memory was deleted for good";
  if (!memory || type === "memory.aged") return undefined;
  const { source, recall } = memory;
  if (type === "memory.created") return `Stored from ${author(source)} · ${ago(memory.created_at)}`;
  if (type === "memory.recalled") return `Recalled by ${recall.by ?? "you"} · ${ago(recall.last ?? memory.updated_at)}`;
  return `${memory.lifecycle === "active" ? "Changed" : capital(memory.lifecycle)} · ${ago(memory.updated_at)}`;
}

export function Feed(): VNode {
  const events = useStore(feed).filter((event, i, all) => deed(event) && all.findIndex((other) => other.id === event.id && other.type === event.type) === i);
  return (
    <Section title="Live activity">
      {events.length === 0 && <p class="muted">What is stored and recalled appears here as it happens.</p>}
      <ul class="lines">
        {events.slice(0, length).map((event) => (
          <li key={event.seq}>
            {event.memory && (
              <p>
                <Veil id={event.id} sensitive={event.memory.sensitive} text={shorten(event.memory.content, 90)} />
              </p>
            )}
            <a class="muted small plain" href={event.memory && href("memory", { id: event.id })}>
              {deed(event)}
            </a>
          </li>
        ))}
      </ul>
    </Section>
  );
}
