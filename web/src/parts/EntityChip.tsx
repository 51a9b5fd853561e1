import type { VNode } from "preact";
import { href } from "../lib/route";
import type { EntityName } from "../lib/types";

export function EntityChip({ entity }: { entity: EntityName }): VNode {
  return (
    <a class="chip entity" data-type={entity.type} title={entity.type} href={href("entity", { id: entity.id })}>
      {entity.name}
    </a>
  );
}
