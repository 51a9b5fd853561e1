import type { VNode } from "preact";
import { status } from "../lib/live";
import { useStore } from "../lib/store";
import type { Turn } from "../lib/types";

const notOwnLabels = { pasted: "Has pasted text", unreal: "Has words not taken as fact" };

/** Says what of a turn assistants are not shown, or are told is not the user's word. */
export function TurnMarks({ turn: { quoting, withheld, not_own } }: { turn: Turn }): VNode {
  const oldTurnsWait = !!useStore(status)?.old_turns;
  if (quoting === "off_record") {
    return (
      <span class="chips">
        <span class="chip withheld">Off the record: kept from assistants</span>
      </span>
    );
  }
  return (
    <span class="chips">
      {!!withheld?.length && <span class="chip withheld">Marked text is withheld from assistants</span>}
      {[...new Set(not_own?.map(({ kind }) => kind))].map((kind) => (
        <span key={kind} class="chip state" title="Nothing is proposed from that part, and a context that quotes it says what it is.">
          {notOwnLabels[kind]}
        </span>
      ))}
      {quoting === "never" && (
        <span class="chip state" title="Assistants can search and read it, but no context holds it.">
          Not quoted
        </span>
      )}
      {!quoting && oldTurnsWait && (
        <span class="chip state" title="No context holds it until you allow that in Settings.">
          Not quoted: from an earlier version
        </span>
      )}
    </span>
  );
}
