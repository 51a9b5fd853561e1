import type { VNode } from "preact";
import { percent } from "../lib/words";

/** A share from 0 to 1, as a bar. */
export function Meter({ label, value }: { label: string; value: number }): VNode {
  const share = Math.max(0, Math.min(1, value || 0));
  return (
    <span class="meter" role="meter" aria-label={label} aria-valuenow={Math.round(100 * share)} aria-valuemin={0} aria-valuemax={100} title={`${label}: ${percent(share)}`}>
      <span style={{ width: `${100 * share}%` }} />
    </span>
  );
}
