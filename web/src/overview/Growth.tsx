import type { VNode } from "preact";
import { get } from "../lib/api";
import { dayLength, toWall } from "../lib/time";
import type { Overview } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { memories } from "../lib/words";
import { Section } from "../parts/Section";

const inWords = (at: number): string => new Date(at).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });

export function Growth(): VNode {
  const growth = useQuery(() => get<Overview>("/v1/overview"), "", ["memory"]).data?.growth ?? [];
  const end = Math.max(Date.parse(toWall(Date.now()).slice(0, 10)), Date.parse(growth.at(-1)?.day ?? "1970"));
  const start = Math.min(end - 7 * dayLength, Date.parse(growth[0]?.day ?? "9999") - dayLength);
  const total = growth.at(-1)?.total ?? 0;
  const lately = growth.filter(({ day }) => Date.parse(day) > end - 30 * dayLength).reduce((sum, { added }) => sum + added, 0);
  const x = (at: number): number => (100 * (at - start)) / (end - start);
  const y = (n: number): number => 100 - (100 * n) / Math.max(1, total);
  const line = `M0 100${growth.map(({ day, total: n }) => `H${x(Date.parse(day) - dayLength)}L${x(Date.parse(day))} ${y(n)}`).join("")}H100`;
  return (
    <Section title="Growth" lead={`${memories(lately)} added in the last 30 days.`}>
      <div class="chart small muted">
        <span>{total.toLocaleString()}</span>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={`From none on ${inWords(start)} to ${memories(total)} today`}>
          <path class="area" d={`${line}V100z`} />
          <path class="line" d={line} />
        </svg>
        <span>0</span>
        <p class="spread">
          <span>{inWords(start)}</span>
          <span>Today</span>
        </p>
      </div>
    </Section>
  );
}
