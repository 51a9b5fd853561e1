import type { VNode } from "preact";
import { derivedInWords } from "./deleting";
import type { Preview } from "./deleting";
import { Excerpts } from "./Excerpts";

const removedLeads = {
  sentences: "The rest of each turn stays.",
  keep_turns: "The chat logged these as copies of a memory, so they cannot be kept.",
  turn: "Proposals, notes and unconfirmed memories from a turn that is deleted whole go too.",
};

/** What a delete takes besides the memories, and what it leaves. Several dry runs can each count the same proposal or note. */
export function DeletePreview({ preview, several }: { preview: Preview; several: boolean }): VNode {
  const { reach, removed, withheld, folders } = preview;
  const derived = derivedInWords(preview);
  const withheldLead =
    reach === "keep_turns"
      ? "You can still read this in your conversations."
      : `This may say the same, or it states another memory too.${several ? " It goes if it states only memories that you delete now." : ""}`;
  return (
    <>
      {removed.length + withheld.length === 0 && <p class="muted">No copy was found in your conversations.</p>}
      <Excerpts title="To be removed from conversations" lead={removedLeads[reach]} excerpts={removed} />
      <Excerpts title="Kept, but withheld from assistants" lead={withheldLead} excerpts={withheld} />
      {derived && (
        <p>
          This also deletes {several && "up to "}
          {derived}.
        </p>
      )}
      {folders.map(({ dir, problem }) =>
        problem ? (
          <p key={dir} class="alarm">
            {dir ? <>The synced folder <code>{dir}</code></> : "A synced folder"} cannot be updated: {problem}.
          </p>
        ) : (
          <p key={dir}>
            The synced folder <code>{dir}</code> is updated too.
          </p>
        ),
      )}
    </>
  );
}
