import type { VNode } from "preact";
import { href } from "../lib/route";
import type { Choice } from "../lib/types";
import { capital } from "../lib/words";
import { Meter } from "../parts/Meter";

const parts = ["meaning", "keywords", "entities", "time", "context", "activation", "recency", "prior"];
/** The most that one part can be, which is a full bar. */
const fullPart = 0.6;

export function Chosen({ choice: { id, title, reason, score, left_out, explain } }: { choice: Choice }): VNode {
  const shown = explain?.cognitive ? Object.entries(explain.cognitive) : parts.map((part): [string, number] => [part, explain?.[part] ?? 0]);
  return (
    <li class="stack tight">
      <div class="spread">
        <a class="plain" href={href("memory", { id })}>
          <bdi>{title}</bdi>
        </a>
        <span class={left_out ? "chip bad" : "chip"}>{left_out ? "Left out: no room" : capital(reason)}</span>
      </div>
      {explain && (
        <>
          <div class="bars small">
            {shown
              .filter(([, value]) => value >= 0.005)
              .map(([part, value]) => (
                <p key={part}>
                  <span>{part === "prior" ? "Importance" : capital(part)}</span>
                  <Meter label={capital(part)} value={value / fullPart} />
                  <span>{value.toFixed(2)}</span>
                </p>
              ))}
          </div>
          <p class="muted small">
            Score {score?.toFixed(2)}: their sum{!explain.cognitive && ` × ${explain.confidence_factor?.toFixed(2)} for confidence × ${explain.strength_factor?.toFixed(2)} for strength`}
          </p>
        </>
      )}
    </li>
  );
}
