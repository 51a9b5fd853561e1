import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, post } from "../lib/api";
import { moment, span } from "../lib/time";
import type { Memory } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { shorten } from "../lib/words";
import { address } from "../memories/actions";
import { due } from "../memories/MemoryFacts";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";

type Item = Memory & { state?: string; snoozed_until?: string };

function when(item: Item): string {
  if (item.state === "snoozed" && item.snoozed_until) return `Snoozed until ${moment(item.snoozed_until)}`;
  return due(item.state === "overdue" ? item : { ...item, missed_at: undefined }) || (item.about ? span(item.about) : "");
}

export function Upcoming(): VNode {
  const { data } = useQuery(() => get<{ reminders: Item[]; plans: Item[] }>("/v1/upcoming", { limit: 10 }), "", ["memory"]);
  const items = data && [...data.reminders, ...data.plans];
  return (
    <Section title="Upcoming and overdue">
      {items?.length === 0 && <p class="muted">Nothing is coming up.</p>}
      <ul class="lines">
        {items?.map((item) => (
          <li key={item.id} class="spread">
            <div>
              <p>
                <Veil id={item.id} sensitive={item.sensitive} text={shorten(item.content, 160)} />
              </p>
              <p class={item.state === "overdue" ? "small alarm" : "small muted"}>{when(item)}</p>
            </div>
            {item.state && (
              <div class="row">
                <button onClick={() => act(() => post(`${address(item.id)}/done`), "Done.")}>Done</button>
                <button onClick={() => act(() => post(`${address(item.id)}/snooze`), "Snoozed for a day.")}>Snooze</button>
              </div>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
