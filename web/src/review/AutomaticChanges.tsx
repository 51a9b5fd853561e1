import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, path, remove } from "../lib/api";
import { ago } from "../lib/time";
import type { Memory, Paged, Pair } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { capital, linkWords, shorten } from "../lib/words";
import { change } from "../memories/actions";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";

interface Change {
  id: string;
  at: string;
  memory: Memory;
  why: string;
  other?: [string, Memory];
  undo: () => Promise<unknown>;
}

const most = 30;

async function read(): Promise<Change[]> {
  const list = (source: string): Promise<Paged<"memories", Memory>> => get("/v1/memories", { source, limit: most });
  const compacted = await get<Paged<"memories", Memory>>("/v1/memories", { lifecycle: "archived", tag: "compacted", sort: "updated_at", limit: most });
  const archived = compacted.memories.map((memory): Change => ({ id: memory.id, at: memory.updated_at, memory, why: "Archived by compaction", undo: () => change([memory], { lifecycle: "active" }) }));
  const [{ links }, inferred, notes] = await Promise.all([get<Paged<"links", Pair>>("/v1/links", { automatic: true, limit: 3 * most }), list("inferred"), list("consolidation")]);
  const linked = links
    .filter((link) => link.type !== "contradicts") // those are conflicts
    .map(({ id, type, reason = "", created_at: at, memories: [memory, other] }): Change => {
      return { id, at, memory, why: capital(reason), other: [linkWords(type, true), other], undo: () => remove(path`/v1/links/${id}`) };
    });
  const stored = [...inferred.memories, ...notes.memories]
    .filter((memory) => !memory.source.confirmed)
    .map((memory): Change => {
      const why = memory.source.kind === "inferred" ? "Stored from a conversation without asking" : "Distilled from a conversation";
      return { id: memory.id, at: memory.created_at, memory, why, undo: () => change([memory], { lifecycle: "archived" }) };
    });
  return [...linked, ...stored, ...archived].sort((a, b) => Date.parse(b.at) - Date.parse(a.at)).slice(0, most);
}

export function AutomaticChanges(): VNode {
  const { data, error } = useQuery(read, "", ["link", "memory"]);
  const text = (memory: Memory): VNode => <Veil id={memory.id} sensitive={memory.sensitive} text={shorten(memory.content, 240)} />;
  return (
    <Section title="Recent automatic changes" lead="A link that you undo is not made again. Undoing never deletes a memory.">
      <Problem text={error} />
      {data?.length === 0 && <p class="muted">Hyphel has changed nothing by itself.</p>}
      <ul class="lines">
        {data?.map(({ id, at, memory, why, other, undo }) => (
          <li key={id} class="spread">
            <div class="stack tight">
              <p>{text(memory)}</p>
              {other && (
                <p class="muted">
                  <span class="chip">{other[0]}</span> {text(other[1])}
                </p>
              )}
              <p class="muted small">
                {why} · {ago(at)}
              </p>
            </div>
            <button onClick={() => act(undo, "Undone.")}>Undo</button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
