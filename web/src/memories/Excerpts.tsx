import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capital, count, shorten } from "../lib/words";
import { Veil } from "../parts/Veil";
import type { VeiledExcerpt } from "./deleting";

const fewExcerpts = 4;
const excerptLength = 300;

/** Passages of turns. A long list, or a long passage, is cut short until asked for. */
export function Excerpts({ title, lead, excerpts }: { title: string; lead: string; excerpts: VeiledExcerpt[] }): VNode | null {
  const [whole, setWhole] = useState(false);
  if (excerpts.length === 0) return null;
  const shown = whole ? excerpts : excerpts.slice(0, fewExcerpts).map((excerpt) => ({ ...excerpt, text: shorten(excerpt.text, excerptLength) }));
  return (
    <div class="stack tight excerpts" role="group" aria-label={title}>
      <h3>
        {title}: {count(excerpts.length, "passage")}
      </h3>
      <p class="muted small">{lead}</p>
      <ul class="lines small">
        {shown.map(({ turn, role, text, veil }, i) => (
          <li key={`${turn} ${i}`}>
            <span class="muted">{capital(role)}:</span> <Veil id={veil ?? turn} sensitive={!!veil} text={text} />
          </li>
        ))}
      </ul>
      {excerpts.some(({ text }, i) => text !== shown[i]?.text) && (
        <button class="link" onClick={() => setWhole(true)}>
          Show all
        </button>
      )}
    </div>
  );
}
