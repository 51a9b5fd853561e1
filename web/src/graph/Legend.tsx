import type { VNode } from "preact";
import { linkTypes } from "../lib/types";
import { capital } from "../lib/words";
import type { Graph } from "./layout";
import { Line } from "./Line";

export function Legend({ graph }: { graph: Graph }): VNode {
  const types = [...new Set(graph.nodes.flatMap((node) => (node.kind === "entity" ? node.type : [])))].sort();
  return (
    <ul class="legend" aria-label="Legend">
      {types.map((type) => (
        <li key={type}>
          <span class="swatch" data-type={type} /> {capital(type)}
        </li>
      ))}
      <li>
        <span class="swatch square" /> Memory
      </li>
      <li>
        <span class="swatch square hollow" /> No longer true
      </li>
      {["mentions", "relation", ...linkTypes].map((type) => (
        <li key={type}>
          <svg width="28" height="10" aria-hidden="true">
            <Line type={type} from={{ x: 0, y: 5 }} to={{ x: 28, y: 5 }} />
          </svg>
          {capital(type)}
        </li>
      ))}
    </ul>
  );
}
