import type { VNode } from "preact";
import { href } from "../lib/route";
import { day } from "../lib/time";
import type { Quote } from "../lib/types";
import { speakerOf } from "../lib/words";

const reasons: Record<string, string | undefined> = {
  said: "It bears on the message.",
  proposed: "It bears on the message, and waits in the inbox.",
  requested: "You asked for it to be remembered, and it waits in the inbox.",
  neighbour: "Another quote goes on from it.",
  correction: "It takes another quote back.",
  change: "It changes something that was said or stored earlier, and waits in the inbox.",
};

/** A quote, with who said it, when, and why it was chosen. It is no memory, so it has no page of its own. */
export function QuotedWords({ quote }: { quote: Quote }): VNode {
  const { text, reason, conversation, turn } = quote;
  const waits = !!quote.proposal || reason === "proposed" || reason === "requested";
  return (
    <div class="stack tight quoted">
      <p class="muted small">
        <span class="chip state">Unconfirmed</span> <bdi>{speakerOf(quote)}</bdi>, {day(quote.said_at)}
        {quote.proposal && ", as proposed for a memory"}
      </p>
      <blockquote>
        <bdi class="text">{text}</bdi>
      </blockquote>
      <p class="row muted small">
        <span>{reasons[reason]}</span>
        {conversation && <a href={href("conversations", { id: conversation, turn })}>Read the conversation</a>}
        {waits && <a href={href("review")}>Open the inbox</a>}
      </p>
    </div>
  );
}
