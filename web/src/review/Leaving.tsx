import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, post } from "../lib/api";
import { dayLength, moment } from "../lib/time";
import type { Job, Memory, Paged } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { shorten } from "../lib/words";
import { address, change } from "../memories/actions";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";
import type { Settings } from "../settings/settings";

const most = 15;
const horizonDays = 30;

/** The agents whose settings compact, with the empty name for the general ones. */
function compactors({ compaction, agents, profiles }: Settings): string[] {
  const own = Object.keys(agents).filter((name) => profiles[agents[name]?.profile ?? ""]?.compaction?.enabled);
  return compaction?.enabled ? ["", ...own] : own;
}

async function read(agents: string[]): Promise<{ rows: [Memory, string][]; more: number }> {
  const { memories } = await get<Paged<"memories", Memory>>("/v1/memories", { sort: "lapses_at", limit: most });
  const expiring = memories.flatMap((m): [Memory, string][] => (m.lapses_at && Date.parse(m.lapses_at) < Date.now() + horizonDays * dayLength ? [[m, `Expires ${moment(m.lapses_at)}`]] : []));
  const jobs = await Promise.all(agents.map((agent) => post<Job>("/v1/maintenance/compact", { agent, dry_run: true })));
  const ids = [...new Set(jobs.flatMap((job) => job.memories ?? []))];
  const weakest = await Promise.all(ids.slice(0, most).map(async (id): Promise<[Memory, string]> => [await get<Memory>(address(id)), "The next compaction archives it"]));
  return { rows: [...expiring, ...weakest], more: ids.length - weakest.length };
}

export function Leaving(): VNode {
  const settings = useQuery(() => get<Settings>("/v1/settings"), "", ["tick"]).data;
  const agents = settings ? compactors(settings) : [];
  const { data, error } = useQuery(() => read(agents), [agents, settings?.compaction, settings?.profiles], ["memory"]);
  return (
    <Section title="About to expire or be compacted" lead="Neither deletes anything. A pin keeps a memory active.">
      <Problem text={error} />
      {data?.rows.length === 0 && <p class="muted">Nothing in the next {horizonDays} days.</p>}
      <ul class="lines">
        {data?.rows.map(([memory, why]) => (
          <li key={memory.id + why} class="spread">
            <div>
              <p>
                <Veil id={memory.id} sensitive={memory.sensitive} text={shorten(memory.content, 200)} />
              </p>
              <p class="muted small">{why}</p>
            </div>
            <button onClick={() => act(() => change([memory], { pinned: true }), "Pinned.")}>Pin</button>
          </li>
        ))}
      </ul>
      {!!data?.more && <p class="muted small">And {data.more} more.</p>}
    </Section>
  );
}
