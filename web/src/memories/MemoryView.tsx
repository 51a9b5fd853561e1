import type { VNode } from "preact";
import { get } from "../lib/api";
import { href, route } from "../lib/route";
import { useStore } from "../lib/store";
import type { Memory } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { Heading } from "../parts/Heading";
import { address } from "./actions";
import { Lineage } from "./Lineage";
import { Links } from "./Links";
import { MemoryList } from "./MemoryList";
import { Provenance } from "./Provenance";
import { memoryKinds } from "./read";
import { StrengthCurve } from "./StrengthCurve";

export function MemoryView(): VNode {
  const id = useStore(route).params.id ?? "";
  const { data: memory, error, missing } = useQuery(() => get<Memory>(address(id)), id, memoryKinds);
  return (
    <div class="page">
      <Heading title="Memory">
        <a class="button" href="#/memories">
          All memories
        </a>
        {memory && (
          <a class="button" href={href("graph", { show: "memories", around: memory.id })}>
            Show in the graph
          </a>
        )}
      </Heading>
      <MemoryList pages={{ items: missing ? [] : memory && [memory], error: missing ? undefined : error, more: () => undefined }} none="This memory has been deleted, or never was." />
      {memory && (
        <div class="columns">
          <div class="stack">
            <Lineage memory={memory} />
            <Links memory={memory} />
          </div>
          <div class="stack">
            <StrengthCurve memory={memory} />
            <Provenance memory={memory} />
          </div>
        </div>
      )}
    </div>
  );
}
