import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get } from "../lib/api";
import { useQuery } from "../lib/useQuery";
import type { Session } from "../interview/session";

interface Command {
  name: string;
  arguments?: string;
  description: string;
}

async function readCommands(): Promise<Command[]> {
  const [{ commands }, { sessions }] = await Promise.all([get<{ commands: Command[] }>("/v1/chat/commands"), get<{ sessions: Session[] }>("/v1/interviews")]);
  return [...commands, ...sessions.map((session) => ({ name: `/interview ${session.id}`, description: session.title }))];
}

interface Props {
  busy: boolean;
  onSay: (text: string) => Promise<boolean>;
  onStop: () => void;
}

export function Composer({ busy, onSay, onStop }: Props): VNode {
  const [text, setText] = useState("");
  // The completion that is marked: -1 for none, and undefined once they are dismissed.
  const [marked, setMarked] = useState<number | undefined>(-1);
  const commands = useQuery(readCommands, "", []).data ?? [];
  const typed = text.toLowerCase();
  const offers = typed.startsWith("/") && marked !== undefined ? commands.filter(({ name }) => name.startsWith(typed) && name.includes(" ") === typed.includes(" ")) : [];
  const type = (value: string): void => {
    setText(value);
    setMarked(-1);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (busy || !text.trim()) return;
    type("");
    void onSay(text).then((sent) => sent || setText((since) => since || text));
  };
  const onKey = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = offers[event.key === "Tab" && !event.shiftKey ? Math.max(0, marked ?? 0) : event.key === "Enter" ? (marked ?? -1) : -1];
    if (event.isComposing) return;
    if (chosen) type(`${chosen.name} `);
    else if (step && offers.length > 0) setMarked((Math.max(marked ?? -1, -step) + step + offers.length) % offers.length);
    else if (event.key === "Escape") setMarked(undefined);
    else if (event.key === "Enter" && !event.shiftKey) submit(event);
    else return;
    event.preventDefault();
  };
  return (
    <form class="composer" onSubmit={submit}>
      {offers.length > 0 && (
        <ul id="offers" class="card offers" role="listbox" aria-label="Commands" tabIndex={0}>
          {offers.map((offer, i) => (
            <li
              key={offer.name}
              ref={(item) => void (i === marked && item?.scrollIntoView({ block: "nearest" }))}
              id={`offer-${i}`}
              role="option"
              aria-selected={i === marked}
              onMouseDown={(event) => (event.preventDefault(), type(`${offer.name} `))}
            >
              <code>{`${offer.name} ${offer.arguments ?? ""}`.trim()}</code> <span class="muted">{offer.description}</span>
            </li>
          ))}
        </ul>
      )}
      <textarea
        aria-label="Message"
        aria-autocomplete="list"
        aria-controls={offers.length > 0 ? "offers" : undefined}
        aria-activedescendant={offers[marked ?? -1] && `offer-${marked}`}
        placeholder="A message, or /help"
        rows={1}
        dir="auto"
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKey}
      />
      {busy ? (
        <button key="stop" type="button" onClick={onStop}>
          Stop
        </button>
      ) : (
        <button key="send" class="primary">
          Send
        </button>
      )}
    </form>
  );
}
