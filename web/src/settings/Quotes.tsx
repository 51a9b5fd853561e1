import type { VNode } from "preact";
import { act } from "../lib/act";
import { Check } from "../parts/Check";
import { Section } from "../parts/Section";
import { setQuoteOldTurns } from "./oldTurns";
import type { Save, Settings } from "./settings";

export function Quotes({ settings, user, onSave }: { settings: Settings; user: string; onSave: Save }): VNode {
  return (
    <Section title="Quotes" lead="After the memories, a context quotes the past conversations and waiting proposals that bear on the message, as dated, unconfirmed words.">
      <div class="stack tight options">
        <Check label="Quote what was said" value={settings.quotes ?? true} onValue={(on) => act(() => onSave({ quotes: on }))} />
        <Check label="Also quote turns from an earlier version" value={settings.quote_old_turns} onValue={(on) => act(() => setQuoteOldTurns(user, on))} />
        <p class="muted small">
          Those were stored on the promise that no context would hold them, and may repeat memories that were deleted back then. This choice is for the user in view, and no other.
        </p>
      </div>
    </Section>
  );
}
