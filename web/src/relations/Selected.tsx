import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get, path } from "../lib/api";
import { href } from "../lib/route";
import type { Profile } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { IconButton } from "../parts/IconButton";
import { Veil } from "../parts/Veil";
import { Facts } from "./Facts";
import { RelationDialog } from "./RelationDialog";
import type { Placed } from "./tree";
import { nameOf } from "./words";

interface Props {
  entity: Placed;
  /** What the picture was asked for with. */
  fields: { proposed: boolean; as_of?: string };
  onClose: () => void;
}

export function Selected({ entity, fields, onClose }: Props): VNode {
  const [adding, setAdding] = useState(false);
  const { data } = useQuery(() => get<Profile>(path`/v1/entities/${entity.id}`, { ...fields, depth: 0, limit: 1 }), [entity.id, fields], ["memory", "entity", "relation", "proposal"]);
  return (
    <section class="card stack inspector" aria-label="Selected">
      <p>
        <Veil id={entity.id} sensitive={entity.sensitive} text={nameOf(entity.id, entity.name)} />
      </p>
      {data && <Facts entity={entity.id} relations={data.relations} />}
      <div class="row">
        <button disabled={entity.proposed} onClick={() => setAdding(true)}>
          Add a relation
        </button>
        <a class="button" href={href("graph", { around: entity.id })}>
          Centre
        </a>
        <a class="button" href={href("entity", { id: entity.id })}>
          Open
        </a>
      </div>
      <IconButton icon="close" label="Deselect" onClick={onClose} />
      {adding && <RelationDialog entity={entity.id} name={entity.name} onClose={() => setAdding(false)} />}
    </section>
  );
}
