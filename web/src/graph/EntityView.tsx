import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get, path } from "../lib/api";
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
import { Facts } from "../relations/Facts";
import { RelationDialog } from "../relations/RelationDialog";
import { nameOf } from "../relations/words";
import { MergeDialog } from "./MergeDialog";
import { OtherNames } from "./OtherNames";
import { RenameDialog } from "./RenameDialog";
import { SplitDialog } from "./SplitDialog";
import { Timeline } from "./Timeline";

export function EntityView(): VNode {
  const id = useStore(route).params.id ?? "";
  const [dialog, setDialog] = useState<"rename" | "merge" | "split" | "relate">();
  const { data, error } = useQuery(() => get<Profile>(path`/v1/entities/${id}`, { limit: 1, proposed: true }), id, ["memory", "entity", "relation", "link", "proposal"]);
  const pages = useMemories({ entity: id });
  if (!data) {
    return (
      <div class="page">
        <Heading title="Entity" />
        <Problem text={error} />
      </div>
    );
  }
  const { entity, relations, history } = data;
  const related = data.related.filter((other) => other.relations.length === 0);
  const also = entity.aliases.length > 0 ? ` Also known as ${entity.aliases.join(", ")}.` : "";
  return (
    <div class="page">
      <Heading title={nameOf(entity.id, entity.name)} lead={entity.proposed ? "Only waiting proposals speak of it." : `${capital(entity.type)}, in ${memories(entity.mentions)}.${also}`}>
        {!entity.proposed && (
          <>
            <button onClick={() => setDialog("rename")}>Rename</button>
            <button onClick={() => setDialog("merge")}>Merge</button>
            <button onClick={() => setDialog("split")}>Split</button>
          </>
        )}
        <a class="button" href={href("graph", { around: entity.id })}>
          Show in the graph
        </a>
      </Heading>
      <Section title="Facts" actions={!entity.proposed && <button onClick={() => setDialog("relate")}>Add a relation</button>}>
        {relations.length === 0 && <p class="muted">It has no relations.</p>}
        <Facts entity={entity.id} relations={relations} />
      </Section>
      {history.length > 0 && (
        <Section title="No longer so">
          <Facts entity={entity.id} relations={history} />
        </Section>
      )}
      <div class="columns">
        {!entity.proposed && <Timeline entity={id} />}
        <div class="stack">
          {related.length > 0 && (
            <Section title="Mentioned with">
              <ul class="lines">
                {related.slice(0, 12).map((other) => (
                  <li key={other.id} class="spread">
                    <EntityChip entity={other} />
                    <span class="muted small">{memories(other.shared)} shared</span>
                  </li>
                ))}
              </ul>
            </Section>
          )}
          <OtherNames profile={data} />
        </div>
      </div>
      <h2>What holds now</h2>
      <MemoryList pages={pages} selectable none="No active memory mentions it." />
      {dialog === "rename" && <RenameDialog entity={entity} onClose={() => setDialog(undefined)} />}
      {dialog === "split" && <SplitDialog entity={entity} onClose={() => setDialog(undefined)} />}
      {dialog === "relate" && <RelationDialog entity={entity.id} name={entity.name} onClose={() => setDialog(undefined)} />}
      {dialog === "merge" && <MergeDialog entity={entity} onClose={() => setDialog(undefined)} />}
    </div>
  );
}
