import type { VNode } from "preact";
import { day, dayLength } from "../lib/time";
import type { Memory } from "../lib/types";
import { count, percent } from "../lib/words";
import { Section } from "../parts/Section";

const steps = 60;

/** From when a memory was last told or used, to well after it has faded. */
export function StrengthCurve({ memory: { recall } }: { memory: Memory }): VNode {
  if (!recall.curve) return <Section title="Strength">Identity and pinned memories never fade.</Section>;
  const { peak, stability_days: stability } = recall.curve;
  const since = Date.parse(recall.curve.since);
  const idle = Math.max(0, (Date.now() - since) / dayLength);
  const days = Math.max(2 * stability, 1.25 * idle);
  const point = (t: number): string => `${(100 * t) / days} ${100 - 100 * peak * Math.exp(-t / stability)}`;
  const line = `M${Array.from({ length: steps + 1 }, (_, i) => point((days * i) / steps)).join("L")}`;
  const lead = `${percent(recall.strength)} now. Unused, it halves every ${count(Math.round(stability * Math.LN2), "day")}; each use slows that.`;
  return (
    <Section title="Strength" lead={lead}>
      <div class="chart small muted">
        <span>100%</span>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="Its strength over time, with a dot for today">
          <path class="area" d={`${line}V100H0z`} />
          <path class="line" d={line} />
          <path class="line dot" d={`M${point(idle)}h0`} />
        </svg>
        <span>0</span>
        <p class="spread">
          <span>{day(since)}</span>
          <span>{day(since + days * dayLength)}</span>
        </p>
      </div>
    </Section>
  );
}
