import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, post } from "../lib/api";
import type { Paged, Proposal } from "../lib/types";
import { pageOf, usePages } from "../lib/usePages";
import { count } from "../lib/words";
import { More } from "../parts/More";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { ProposalItem } from "./ProposalItem";

export function Inbox(): VNode {
  const pages = usePages(async (limit, cursor) => pageOf("proposals", await get<Paged<"proposals", Proposal>>("/v1/inbox", { limit, cursor })), "", ["proposal", "turn"]);
  // By id, so that nothing is accepted unseen.
  const ids = pages.items?.map(({ id }) => id) ?? [];
  const decide = (verb: string) => (): void => act(() => post(`/v1/inbox/${verb}`, { ids, project: "*" }), `${count(ids.length, "proposal")} ${verb}ed.`);
  const bulk = ids.length > 1 && (
    <>
      <button onClick={decide("accept")}>Accept these {ids.length}</button>
      <button onClick={decide("reject")}>Reject these {ids.length}</button>
    </>
  );
  return (
    <Section title="Inbox" lead="Nothing here is a memory until you agree, though assistants may be given it as unconfirmed words. What you reject is withheld from them, and not proposed again." actions={bulk}>
      <Problem text={pages.error} />
      {pages.total === 0 && <p class="muted">Nothing waits for your yes.</p>}
      <ul class="lines">
        {pages.items?.map((proposal) => (
          <ProposalItem key={proposal.id} proposal={proposal} sourced />
        ))}
      </ul>
      <More pages={pages} />
    </Section>
  );
}
