import type { VNode } from "preact";
import { href } from "../lib/route";
import { capital } from "../lib/words";
import { Meter } from "../parts/Meter";

export function Tally({ by, counts }: { by: string; counts: Record<string, number> }): VNode {
  const rows = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  const total = rows.reduce((sum, [, n]) => sum + n, 0);
  return (
    <div class="bars small">
      <h3>By {by}</h3>
      {rows.slice(0, 8).map(([name, n]) => (
        <p key={name}>
          <a class="plain" href={href("memories", { lifecycle: "all", [by]: name })}>
            {by !== "project" ? capital(name) : name ? `📁 ${name}` : "Global"}
          </a>
          <Meter label="Share" value={n / total} />
          <span>{n.toLocaleString()}</span>
        </p>
      ))}
    </div>
  );
}
