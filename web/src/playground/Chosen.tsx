import type { VNode } from "preact";
import { href } from "../lib/route";
import type { Choice } from "../lib/types";
import { capital } from "../lib/words";
import { QuotedWords } from "../parts/QuotedWords";
import { ScoreParts } from "./ScoreParts";

export function Chosen({ choice }: { choice: Choice }): VNode {
  const { id, title, reason, left_out, quote } = choice;
  return (
    <li class="stack tight">
      {quote ? (
        <QuotedWords quote={quote} />
      ) : (
        <div class="spread">
          <a class="plain" href={href("memory", { id })}>
            <bdi>{title}</bdi>
          </a>
          <span class={left_out ? "chip bad" : "chip"}>{left_out ? "Left out: no room" : capital(reason)}</span>
        </div>
      )}
      <ScoreParts choice={choice} />
    </li>
  );
}
