import type { VNode } from "preact";
import { get } from "../lib/api";
import { href } from "../lib/route";
import type { Memory } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { capital, memories, shorten } from "../lib/words";
import { address } from "../memories/actions";
import { MemoryFacts } from "../memories/MemoryFacts";
import { IconButton } from "../parts/IconButton";
import { Veil } from "../parts/Veil";
import type { GraphNode } from "./layout";

/** The node that is selected. */
export function Inspector({ node, onExpand, onClose }: { node: GraphNode; onExpand?: () => void; onClose: () => void }): VNode {
  const memory = useQuery(async () => (node.kind === "memory" ? get<Memory>(address(node.id)) : undefined), node, []).data;
  return (
    <section class="card stack inspector" aria-label="Selected">
      <p>
        <Veil id={node.id} sensitive={node.sensitive} text={shorten(memory?.content ?? node.label, 300)} />
      </p>
      {memory && <MemoryFacts memory={memory} />}
      {node.kind === "entity" && (
        <p class="muted small">
          {capital(node.type)}, in {memories(node.mentions ?? 0)}
        </p>
      )}
      <div class="row">
        <button disabled={!onExpand} onClick={onExpand}>
          Expand
        </button>
        <a class="button" href={href("graph", { show: "memories", around: node.id })}>
          Centre
        </a>
        <a class="button" href={href(node.kind, { id: node.id })}>
          Open
        </a>
      </div>
      <IconButton icon="close" label="Deselect" onClick={onClose} />
    </section>
  );
}
