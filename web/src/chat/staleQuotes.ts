import type { LiveEvent, Quote } from "../lib/types";
import type { Message } from "./useConversation";

const revisions = ["turn.updated", "turn.deleted", "proposal.deleted"];

/** Whether an event may leave a quote with words that are no longer stored. */
export const isRevision = (event: LiveEvent): boolean => revisions.includes(event.type);

/**
 * Takes the quotes of a changed or deleted record out of a reply and its trace. The log
 * does not hold them, so reading it again would leave a deleted sentence on show.
 */
export function withoutQuotesOf(id: string, message: Message): Message {
  const { reply } = message;
  const isStale = (quote?: Quote): boolean => quote?.turn === id || quote?.proposal === id;
  const stale = reply?.trace.flatMap((step) => step.memories ?? []).flatMap(({ quote }) => (quote && isStale(quote) ? quote.text : []));
  if (!reply || !stale?.length) return message;
  const trace = reply.trace.map((step) => ({ ...step, memories: step.memories?.filter(({ quote }) => !isStale(quote)) }));
  const text = stale.reduce((rest, words) => rest.replaceAll(`: ${words}`, ": (since changed or deleted)"), message.text);
  return { ...message, text, reply: { ...reply, trace } };
}
