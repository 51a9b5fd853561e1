import type { VNode } from "preact";
import { Problem } from "../parts/Problem";
import { Veil } from "../parts/Veil";
import { Trace } from "./Trace";
import type { Message } from "./useConversation";

/** The question about proposals ends a reply. Here buttons ask it. */
const question = /\n*Should I remember (?:this|these)\?[^]*$/;

export function Bubble({ message: { key, role, text, sensitive, reply, error } }: { message: Message }): VNode {
  const shown = reply?.proposals ? text.replace(question, "") : text;
  return (
    <div class={role === "user" ? "bubble own" : "bubble"}>
      <span class="unseen">{role === "user" ? "You:" : "Hyphel:"}</span>
      {shown && (
        <p>
          <Veil id={key} sensitive={sensitive} text={shown} />
        </p>
      )}
      {!text && !reply && !error && <p class="muted">…</p>}
      <Problem text={error} />
      {reply && <Trace steps={reply.trace} notices={reply.notices} />}
    </div>
  );
}
