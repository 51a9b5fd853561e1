import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act } from "../lib/act";
import { href } from "../lib/route";
import { count } from "../lib/words";
import { Section } from "../parts/Section";
import { setQuoteOldTurns } from "../settings/oldTurns";

/** Asks whether one user's turns from an earlier version may be quoted. This browser remembers a dismissal. */
export function OldTurns({ user, turns }: { user: string; turns: number }): VNode | null {
  const key = `hyphel.old-turns-dismissed ${user}`;
  const [dismissed, setDismissed] = useState(() => localStorage.getItem(key) !== null);
  if (!turns || dismissed) return null;
  const dismiss = (): void => {
    localStorage.setItem(key, "true");
    setDismissed(true);
  };
  const allow = (): void =>
    act(
      () => setQuoteOldTurns(user, true),
      "Older conversations may now be quoted.",
      () => setQuoteOldTurns(user, false),
    );
  return (
    <Section title="May assistants be given your older conversations?">
      <p>
        Hyphel now quotes what was said before, when it bears on a message. An earlier version stored {count(turns, "turn")} on the promise that no context would hold them, so they are left
        out. They may repeat memories that you deleted back then.
      </p>
      <div class="spread">
        <p class="muted small">
          You can <a href={href("conversations")}>read them first</a>, and change your answer in <a href={href("settings")}>Settings</a>.
        </p>
        <div class="row">
          <button onClick={dismiss}>Dismiss</button>
          <button onClick={allow}>Yes, quote them</button>
        </div>
      </div>
    </Section>
  );
}
