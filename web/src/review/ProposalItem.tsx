import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { path, post } from "../lib/api";
import { href } from "../lib/route";
import { ago } from "../lib/time";
import type { Proposal } from "../lib/types";
import { author, shorten } from "../lib/words";
import { formKeys } from "../memories/draft";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { ProjectChip } from "../parts/ProjectChip";
import { Veil } from "../parts/Veil";

/** A proposal with its buttons. With sourced, it also says where it came from. */
export function ProposalItem({ proposal, sourced }: { proposal: Proposal; sourced?: boolean }): VNode {
  const { id, action, content, target_content: target, turn, source, sensitive } = proposal;
  const [wording, setWording] = useState<string>();
  const { error, run } = useSubmission();
  const decide = (verb: string, done: string): ((event?: Event) => void) =>
    run(async () => {
      await post(path`/v1/inbox/${id}/${verb}`, verb === "accept" ? { content: wording } : {});
      toast.set({ text: done });
    });
  const worded = action === "add" || action === "update";
  const accept = decide("accept", worded ? "Remembered." : "Done.");
  const veiled = (text: string): VNode => <Veil id={id} sensitive={sensitive} text={text} />;
  return (
    <li class="spread proposal" onKeyDown={formKeys(accept, () => setWording(undefined))}>
      <div class="stack tight">
        {wording !== undefined ? (
          <Field label="In your own words" type="area" value={wording} onValue={setWording} focus />
        ) : (
          <p>{action === "remove" ? <>Archive: {veiled(target ?? content)}</> : veiled(content)}</p>
        )}
        {proposal.requested && (
          <p>
            <span class="chip good">You asked for this to be remembered</span>
          </p>
        )}
        {action === "update" && target && <p class="muted small">In place of: {veiled(shorten(target, 300))}</p>}
        {proposal.changes?.map((older) => (
          <p key={older} class="muted small">
            Seems to change: {veiled(shorten(older, 300))}
          </p>
        ))}
        {proposal.outdated && <p class="muted small">You have said otherwise since, so assistants are not told this.</p>}
        {sourced && (
          <p class="muted small">
            <ProjectChip project={proposal.project} /> {source.kind === "inferred" ? "Inferred" : `From ${author(source)},`} {ago(proposal.created_at)}
            {turn && (
              <>
                {" from "}
                <a href={href("conversations", { id: turn.conversation, turn: turn.id })}>a conversation</a>
                {turn.content !== content && <>: “{veiled(shorten(turn.content, 240))}”</>}
              </>
            )}
          </p>
        )}
        <Problem text={error} />
      </div>
      <div class="row">
        <button class="primary" onClick={accept}>
          {worded ? "Remember" : "Accept"}
        </button>
        {worded && wording === undefined && <button onClick={() => setWording(content)}>Edit</button>}
        <button onClick={decide("reject", "Rejected. It will not be proposed again.")}>Reject</button>
      </div>
    </li>
  );
}
