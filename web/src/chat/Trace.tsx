import type { VNode } from "preact";
import { href } from "../lib/route";
import type { Step } from "../lib/types";
import { capital, count, percent } from "../lib/words";
import { QuotedWords } from "../parts/QuotedWords";

export function Trace({ steps, notices }: { steps: Step[]; notices?: string[] }): VNode {
  const total = steps.reduce((sum, step) => sum + step.duration_ms, 0);
  return (
    <details class="trace small">
      <summary>
        {count(steps.length, "step")}, {Math.ceil(total).toLocaleString()} ms
      </summary>
      <ol>
        {steps.map(({ step, detail, duration_ms, memories }, i) => (
          <li key={i}>
            <strong>{capital(step)}</strong>: {detail} <span class="muted">({duration_ms.toFixed(1)} ms)</span>
            {memories?.map((choice) =>
              choice.quote ? (
                <QuotedWords key={choice.id} quote={choice.quote} />
              ) : (
                <p key={choice.id} class="muted">
                  <a href={href("memory", { id: choice.id })}>{choice.title || "A sensitive memory"}</a> · {choice.reason}, strength {percent(choice.strength)}
                  {choice.left_out && ", left out"}
                </p>
              ),
            )}
          </li>
        ))}
      </ol>
      {notices?.map((notice) => (
        <p key={notice} class="muted">
          Note: {notice}
        </p>
      ))}
    </details>
  );
}
