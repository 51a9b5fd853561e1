import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get } from "../lib/api";
import type { Entity, Paged } from "../lib/types";
import { useQuery, useSettled } from "../lib/useQuery";
import { Field } from "./Field";

interface Props {
  label: string;
  value: string;
  onValue: (value: string) => void;
  bare?: boolean;
}

/** A field for an entity's name. Once it has had the focus, it suggests those that are known. */
export function EntityField({ label, value, onValue, bare }: Props): VNode {
  const [wanted, setWanted] = useState(false);
  const q = useSettled(value);
  const read = async (): Promise<Entity[]> => (wanted ? (await get<Paged<"entities", Entity>>("/v1/entities", { q, limit: 12 })).entities : []);
  const found = useQuery(read, [q, wanted], []).data ?? [];
  const names = found.map((entity) => (found.some((other) => other !== entity && other.name === entity.name) ? entity.id : entity.name));
  return (
    <div class="contents" onFocusIn={() => setWanted(true)}>
      <Field label={label} placeholder={bare ? label : undefined} value={value} onValue={onValue} bare={bare} suggestions={names} />
    </div>
  );
}
