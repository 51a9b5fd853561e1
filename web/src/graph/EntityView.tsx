import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act } from "../lib/act";
import { get, path, post } from "../lib/api";
import { href, route } from "../lib/route";
import { useStore } from "../lib/store";
import type { Profile } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { capital, memories } from "../lib/words";
import { MemoryList } from "../memories/MemoryList";
import { useMemories } from "../memories/read";
import { EntityChip } from "../parts/EntityChip";
import { Heading } from "../parts/Heading";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { MergeDialog } from "./MergeDialog";
import { RenameDialog } from "./RenameDialog";
import { Timeline } from "./Timeline";

export function EntityView(): VNode {
  const id = useStore(route).params.id ?? "";
  const [dialog, setDialog] = useState<"rename" | "merge">();
  const { data, error } = useQuery(() => get<Profile>(path`/v1/entities/${id}`, { limit: 1 }), id, ["memory", "entity", "relation"]);
  const pages = useMemories({ entity: id });
  if (!data) {
    return (
      <div class="page">
        <Heading title="Entity" />
        <Problem text={error} />
      </div>
    );
  }
  const { entity, related } = data;
  const also = entity.aliases.length > 0 ? ` Also known as ${entity.aliases.join(", ")}.` : "";
  return (
    <div class="page">
      <Heading title={entity.name} lead={`${capital(entity.type)}, in ${memories(entity.mentions)}.${also}`}>
        <button onClick={() => setDialog("rename")}>Rename</button>
        <button onClick={() => setDialog("merge")}>Merge</button>
        <a class="button" href={href("graph", { around: entity.id })}>
          Show in the graph
        </a>
      </Heading>
      <div class="columns">
        <Timeline entity={id} />
        <div class="stack">
          <Section title="Related">
            {related.length === 0 && <p class="muted">No memory mentions it with another entity.</p>}
            <ul class="lines">
              {related.slice(0, 12).map((other) => (
                <li key={other.id} class="spread">
                  <EntityChip entity={other} />
                  <span class="muted small">{[...new Set(other.relations.map((r) => `${r.from === entity.id ? entity.name : other.name} ${r.label.replaceAll("_", " ")} ${r.from === entity.id ? other.name : entity.name}`))].join(", ") || `${memories(other.shared)} shared`}</span>
                </li>
              ))}
            </ul>
          </Section>
          {entity.merged.length > 0 && (
            <Section title="Merged into it">
              <ul class="lines">
                {entity.merged.map((other) => (
                  <li key={other.id} class="spread">
                    <bdi>{other.name}</bdi>
                    <button onClick={() => act(() => post(path`/v1/entities/${other.id}/unmerge`), "They are two again.")}>Undo the merge</button>
                  </li>
                ))}
              </ul>
            </Section>
          )}
        </div>
      </div>
      <h2>What holds now</h2>
      <MemoryList pages={pages} selectable none="No active memory mentions it." />
      {dialog === "rename" && <RenameDialog entity={entity} onClose={() => setDialog(undefined)} />}
      {dialog === "merge" && <MergeDialog entity={entity} onClose={() => setDialog(undefined)} />}
    </div>
  );
}
