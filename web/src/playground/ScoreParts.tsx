import type { VNode } from "preact";
import type { Choice } from "../lib/types";
import { capital } from "../lib/words";
import { Meter } from "../parts/Meter";

const parts = ["meaning", "keywords", "entities", "time", "context", "activation", "recency", "prior"];
/** The most that one part can be, which is a full bar. */
const fullPart = 0.6;

export function ScoreParts({ choice: { score, explain, quote } }: { choice: Choice }): VNode | null {
  if (!explain) return null;
  const shown = explain.cognitive ? Object.entries(explain.cognitive) : parts.map((part): [string, number] => [part, explain[part] ?? 0]);
  const name = (part: string): string => (part !== "prior" ? capital(part) : quote ? "States a fact" : "Importance");
  const [confidence, strength] = [explain.confidence_factor ?? 1, explain.strength_factor ?? 1];
  const factors = quote ? ` × ${confidence.toFixed(2)} for being unconfirmed` : ` × ${confidence.toFixed(2)} for confidence × ${strength.toFixed(2)} for strength`;
  return (
    <>
      <div class="bars small">
        {shown
          .filter(([, value]) => value >= 0.005)
          .map(([part, value]) => (
            <p key={part}>
              <span>{name(part)}</span>
              <Meter label={name(part)} value={value / fullPart} />
              <span>{value.toFixed(2)}</span>
            </p>
          ))}
      </div>
      <p class="muted small">
        Score {score?.toFixed(2)}: their sum{!explain.cognitive && factors}
      </p>
    </>
  );
}
