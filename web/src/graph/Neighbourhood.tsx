import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { post } from "../lib/api";
import { fromWall } from "../lib/time";
import { useQuery } from "../lib/useQuery";
import { Problem } from "../parts/Problem";
import { Drawing } from "./Drawing";
import { Inspector } from "./Inspector";
import type { Graph } from "./layout";
import { Legend } from "./Legend";
import { TimeSlider } from "./TimeSlider";

const mostExpanded = 40;

/** The graph around one node, or with none, around the most mentioned entities. */
export function Neighbourhood({ centre }: { centre?: string }): VNode {
  const [expanded, setExpanded] = useState<string[]>([]);
  const [selected, setSelected] = useState<string>();
  const [date, setDate] = useState("");
  const around = centre ? [centre, ...expanded] : expanded;
  const read = (): Promise<Graph> => post("/v1/graph", { project: "*", around, hubs: !centre, as_of: /^\d{4}-/.test(date) ? fromWall(`${date}T23:59`) : null });
  const { data: graph = { nodes: [], edges: [] }, error, data } = useQuery(read, [around, date], ["memory", "link", "entity", "relation"]);
  const expand = (id: string): void => setExpanded([...expanded.filter((other) => other !== id), id].slice(-mostExpanded));
  const node = graph.nodes.find(({ id }) => id === selected);
  return (
    <>
      <Problem text={error} />
      <div class="card stage">
        <Drawing graph={graph} selected={selected} onSelect={setSelected} onExpand={expand} />
        {data?.nodes.length === 0 && <p class="empty">{date ? "Nothing here was true yet." : "There is nothing to draw yet."}</p>}
        {node && <Inspector key={node.id} node={node} onExpand={around.includes(node.id) ? undefined : () => expand(node.id)} onClose={() => setSelected(undefined)} />}
      </div>
      <TimeSlider since={graph.since} value={date} onValue={setDate} />
      <Legend graph={graph} />
    </>
  );
}
