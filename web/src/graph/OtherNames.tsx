import type { VNode } from "preact";
import { act } from "../lib/act";
import { patch, path, post } from "../lib/api";
import { go } from "../lib/route";
import type { Entity, Profile } from "../lib/types";
import { Section } from "../parts/Section";

/** An entity's aliases, merges and split, each with the way to take it back. */
export function OtherNames({ profile: { entity, relations } }: { profile: Profile }): VNode {
  const own = entity.aliases.filter((alias) => !entity.merged.some(({ name }) => name === alias) && !relations.some((r) => r.label === "named" && r.to_name === alias));
  const unsplit = async (): Promise<void> => go("entity", { id: (await post<Entity>(path`/v1/entities/${entity.id}/unsplit`)).id });
  return (
    <>
      {own.length > 0 && (
        <Section title="Other names">
          <ul class="lines">
            {own.map((alias) => (
              <li key={alias} class="spread">
                <bdi>{alias}</bdi>
                <button onClick={() => act(() => patch(path`/v1/entities/${entity.id}`, { remove_aliases: [alias] }), `It no longer goes by ${alias}.`)}>Remove</button>
              </li>
            ))}
          </ul>
        </Section>
      )}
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
      {entity.split_from && (
        <Section title="Split" actions={<button onClick={() => act(unsplit, "They are one again.")}>Undo the split</button>}>
          <p class="muted small">Its memories were taken from {entity.split_from}.</p>
        </Section>
      )}
    </>
  );
}
