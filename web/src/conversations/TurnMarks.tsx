import type { VNode } from "preact";
import { status } from "../lib/live";
import { useStore } from "../lib/store";
import type { Turn } from "../lib/types";

/** Says what of a turn assistants are not shown. */
export function TurnMarks({ turn: { quoting, withheld } }: { turn: Turn }): VNode {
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
