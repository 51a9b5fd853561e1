import type { VNode } from "preact";
import { status } from "../lib/live";
import { useStore } from "../lib/store";
import { Heading } from "../parts/Heading";
import { Section } from "../parts/Section";
import { Waiting } from "../review/Waiting";
import { Coverage } from "../settings/Coverage";
import { Feed } from "./Feed";
import { Growth } from "./Growth";
import { OldTurns } from "./OldTurns";
import { Tally } from "./Tally";
import { Tools } from "./Tools";
import { Upcoming } from "./Upcoming";

export function OverviewView(): VNode | null {
  const now = useStore(status);
  if (!now) return null;
  const figures: [string, number, string][] = [
    ["Active memories", now.by_lifecycle.active ?? 0, "memories"],
    ["Entities", now.entities, "graph"],
    ["Conversations", now.conversations, "conversations"],
    ["To review", now.proposals + now.conflicts, "review"],
  ];
  return (
    <div class="page">
      <Heading title="Overview" lead={`${now.memories.toLocaleString()} memories in all, in ${(now.disk_bytes / 1e6).toFixed(1)} MB on disk.`} />
      <Waiting />
      <OldTurns user={now.user} turns={now.old_turns} />
      <div class="figures">
        {figures.map(([label, n, view]) => (
          <a key={label} class="card" href={`#/${view}`}>
            <strong>{n.toLocaleString()}</strong> <span class="muted">{label}</span>
          </a>
        ))}
      </div>
      <div class="columns">
        <div class="stack">
          <Growth />
          <Upcoming />
          <Tools />
          <Section title="What is stored">
            <div class="sides">
              <Tally by="layer" counts={now.by_layer} />
              <Tally by="category" counts={now.by_category} />
              <Tally by="lifecycle" counts={now.by_lifecycle} />
              <Tally by="project" counts={now.by_project} />
            </div>
          </Section>
        </div>
        <div class="stack">
          <Section title="Search by meaning">
            <Coverage />
          </Section>
          <Feed />
        </div>
      </div>
    </div>
  );
}
