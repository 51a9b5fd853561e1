import type { VNode } from "preact";
import { get } from "../lib/api";
import type { Paged, Proposal } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { ProposalItem } from "../review/ProposalItem";
import type { Reply } from "./stream";

const answers: Record<string, string[] | undefined> = { answer: ["Skip", "Back", "Stop"], topic: ["Quick", "Stop"] };

/** The answers to a delete's confirmation, as far as its reply offers them. */
function confirmations({ reply }: Reply): string[] {
  return ["Yes", ...(reply.includes('"keep turns"') ? ["Yes, but keep the turns"] : []), ...(reply.includes('"both"') ? ["Both"] : []), "No"];
}

/** Buttons for the question that a reply ends with. */
export function Choices({ reply, onSay }: { reply: Reply; onSay: (text: string) => void }): VNode {
  const ids = reply.proposals?.map((proposal) => proposal.id) ?? [];
  const read = async (): Promise<string[]> => (ids.length > 0 ? (await get<Paged<"proposals", Proposal>>("/v1/inbox", { limit: 1000 })).proposals.map(({ id }) => id) : []);
  const waiting = useQuery(read, ids, ["proposal"]).data ?? ids;
  const open = reply.proposals?.filter(({ id }) => waiting.includes(id)) ?? [];
  return (
    <div class="choices">
      {open.length > 0 && (
        <div class="callout calm stack" role="group" aria-label="Should I remember this?">
          <strong>Should I remember this?</strong>
          <ul class="lines">
            {open.map((proposal) => (
              <ProposalItem key={proposal.id} proposal={proposal} />
            ))}
          </ul>
        </div>
      )}
      <div class="row">
        {(reply.awaiting === "confirmation" ? confirmations(reply) : answers[reply.awaiting ?? ""])?.map((answer) => (
          <button key={answer} onClick={() => onSay(answer)}>
            {answer}
          </button>
        ))}
      </div>
    </div>
  );
}
