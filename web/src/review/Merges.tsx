import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, path, post } from "../lib/api";
import type { Entity, Paged } from "../lib/types";
import { pageOf, usePages } from "../lib/usePages";
import { EntityChip } from "../parts/EntityChip";
import { More } from "../parts/More";
import { Section } from "../parts/Section";

interface Suggestion {
  id: string;
  entity: Entity;
  into: Entity;
  reason: string;
}

async function read(limit: number, cursor?: string): Promise<Paged<"suggestions", Suggestion>> {
  const page = await get<Paged<"suggestions", Suggestion>>("/v1/merge-suggestions", { limit, cursor });
  return { ...page, suggestions: page.suggestions.map((s) => ({ ...s, id: `${s.entity.id} ${s.into.id}` })) };
}

/** The entities that may be one. It is shown only if there are some. */
export function Merges(): VNode | null {
  const pages = usePages(async (limit, cursor) => pageOf("suggestions", await read(limit, cursor)), "", ["entity"]);
  if (!pages.total) return null;
  const merge = ({ entity, into }: Suggestion): void =>
    act(() => post(path`/v1/entities/${entity.id}/merge`, { into: into.id }), `Merged ${entity.name} into ${into.name}.`, () => post(path`/v1/entities/${entity.id}/unmerge`));
  const keepApart = ({ entity, into }: Suggestion): void => act(() => post(path`/v1/entities/${entity.id}/keep-apart`, { from: into.id }), `${entity.name} and ${into.name} stay apart.`);
  return (
    <Section title="Possible duplicates" lead="Hyphel keeps these apart until you say that they are one.">
      <ul class="lines">
        {pages.items?.map((s) => (
          <li key={s.id} class="spread">
            <div class="row">
              <EntityChip entity={s.entity} />
              <EntityChip entity={s.into} />
              <span class="muted small">{s.reason}</span>
            </div>
            <div class="row">
              <button onClick={() => merge(s)}>Merge</button>
              <button onClick={() => keepApart(s)}>Keep apart</button>
            </div>
          </li>
        ))}
      </ul>
      <More pages={pages} />
    </Section>
  );
}
