import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { status } from "../lib/live";
import { route } from "../lib/route";
import { useStore } from "../lib/store";
import { useSettled } from "../lib/useQuery";
import { memories } from "../lib/words";
import { Heading } from "../parts/Heading";
import { Icon } from "../parts/Icon";
import { Waiting } from "../review/Waiting";
import { AddMemory } from "./AddMemory";
import { filterNames, Filters } from "./Filters";
import { FirstSteps } from "./FirstSteps";
import { MemoryList } from "./MemoryList";
import { useMemories } from "./read";

export function MemoriesView(): VNode {
  const { params } = useStore(route);
  const [adding, setAdding] = useState(false);
  const [words, entity] = [useSettled(params.q ?? "", 150), useSettled(params.entity)];
  const filters = Object.fromEntries(filterNames.map((name) => [name, params[name]]));
  const pages = useMemories({ ...filters, entity, sort: params.sort }, words);
  const empty = useStore(status)?.memories === 0 && !pages.total;
  const lead = empty ? "No memory is stored yet." : pages.total === undefined ? "\u00a0" : memories(pages.total) + (words ? ", best match first" : "");
  return (
    <div class="page">
      <Heading title="Memories" lead={lead}>
        <button class="primary" aria-expanded={adding} onClick={() => setAdding(!adding)}>
          <Icon name="plus" /> Add a memory
        </button>
      </Heading>
      {adding && <AddMemory project={params.project ?? ""} onClose={() => setAdding(false)} />}
      {empty && <Waiting />}
      {empty ? <FirstSteps /> : <Filters />}
      <MemoryList pages={pages} selectable none={empty ? "" : "No memory matches."} />
    </div>
  );
}
