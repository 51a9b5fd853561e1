import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { href } from "../lib/route";
import { day } from "../lib/time";
import type { Relation } from "../lib/types";
import { IconButton } from "../parts/IconButton";
import { useVeiled, Veil } from "../parts/Veil";
import { RelationDialog } from "./RelationDialog";
import { byAttribute, otherEnd, sentence } from "./words";

/** An entity's relations by attribute. */
export function Facts({ entity, relations }: { entity: string; relations: Relation[] }): VNode {
  const [editing, setEditing] = useState<Relation[]>();
  return (
    <>
      <dl class="attributes">
        {byAttribute(relations, entity).map(({ name, values }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {values.map((same) => (
                <Value key={`${same[0]?.from} ${same[0]?.to} ${same[0]?.label}`} entity={entity} same={same} onEdit={setEditing} />
              ))}
            </dd>
          </div>
        ))}
      </dl>
      {editing && <RelationDialog entity={entity} same={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}

function Value({ entity, same, onEdit }: { entity: string; same: Relation[]; onEdit: (same: Relation[]) => void }): VNode {
  const stored = same.filter((r) => r.id);
  const last = (stored.at(-1) ?? same[0]) as Relation;
  const [other, key] = [otherEnd(last, entity), last.memory ?? last.proposal ?? last.id];
  if (useVeiled(key, same.every((r) => r.sensitive))) return <Veil id={key} sensitive text={other.name} />;
  return (
    <span class="value">
      <a href={href("entity", { id: other.id })}>
        <bdi>{other.name}</bdi>
      </a>
      {last.past && last.valid_to && <span class="muted small">until {day(last.valid_to)}</span>}
      {stored.length > 0 ? (
        <IconButton icon="edit" label={`Correct or remove: ${sentence(last)}`} onClick={() => onEdit(stored)} />
      ) : (
        <a class="chip state" href={href("review")}>
          proposed
        </a>
      )}
    </span>
  );
}
