import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { get, messageOf, path, Refusal } from "../lib/api";
import type { Fields } from "../lib/api";
import { changed, feed } from "../lib/live";
import type { Turn, Turns } from "../lib/types";
import { send } from "./stream";
import type { Reply } from "./stream";

export interface Message {
  key: string;
  role: string;
  text: string;
  /** The turn that logs it. Asides and incognito messages have none. */
  turn?: string;
  sensitive?: boolean;
  reply?: Reply;
  error?: string;
}

export interface Talk {
  messages: Message[];
  busy: boolean;
  /** Resolves to nothing if the message was refused or the reply broke off. */
  say: (text: string, fields?: Fields) => Promise<Reply | undefined>;
  stop: () => void;
}

async function readTurns(conversation: string): Promise<Turns> {
  const all: Turns = { turns: [], sensitive: [], next_cursor: "", total: 0 };
  try {
    do {
      const page = await get<Turns>(path`/v1/conversations/${conversation}/turns`, { limit: 1000, cursor: all.next_cursor });
      Object.assign(all, { next_cursor: page.next_cursor, turns: [...all.turns, ...page.turns], sensitive: [...(all.sensitive ?? []), ...(page.sensitive ?? [])] });
    } while (all.next_cursor);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  return all;
}

/** Brings messages in step with the log. With own, its new turns are those of the last exchange. */
function reconcile(messages: Message[], log: Turns, own: boolean): Message[] {
  const logged = new Set(log.turns.map((turn) => turn.id));
  const shown = new Set(messages.map((message) => message.turn));
  const next = messages.map((message) => ({ ...message }));
  const others: Turn[] = [];
  for (const turn of log.turns.filter(({ id }) => !shown.has(id)).reverse()) {
    const ours = own && next.slice(-2).find((message) => message.role === turn.role && !message.turn);
    if (ours) ours.turn = turn.id;
    else others.unshift(turn);
  }
  next.push(...others.map((turn) => ({ key: turn.id, role: turn.role, text: turn.content, turn: turn.id })));
  for (const message of next) message.sensitive = log.sensitive?.includes(message.turn ?? "");
  return next.filter((message) => !message.turn || logged.has(message.turn));
}

/** One conversation: what is said here, and what is logged or deleted from elsewhere. */
export function useConversation(conversation: string, begun: boolean, onTurns: (turns: Turn[]) => void): Talk {
  const [messages, setMessages] = useState<Message[]>([]);
  const [busy, setBusy] = useState(false);
  const state = useRef({ queue: Promise.resolve(), queued: false, exists: begun, abort: new AbortController() }).current;

  const sync = async (own: boolean): Promise<void> => {
    // Asking for one that has no turn yet would only be refused.
    state.exists ||= feed.value.some((event) => event.turn?.conversation === conversation);
    const log = state.exists ? await readTurns(conversation).catch(() => undefined) : undefined;
    if (!log) return;
    state.exists = log.turns.length > 0;
    setMessages((old) => reconcile(old, log, own));
    if (!own) onTurns(log.turns);
  };
  const syncSoon = (): void => {
    if (state.queued) return;
    state.queued = true;
    state.queue = state.queue.then(() => ((state.queued = false), sync(false)));
  };
  useLayoutEffect(() => {
    syncSoon();
    return changed.follow((kind) => ["turn", "memory", "all"].includes(kind) && syncSoon());
  }, []);

  const exchange = async (text: string, fields: Fields): Promise<Reply | undefined> => {
    const key = crypto.randomUUID();
    const amend = (change: (message: Message) => Partial<Message>): void => setMessages((old) => old.map((m) => (m.key === key ? { ...m, ...change(m) } : m)));
    setMessages((old) => [...old, { key: `${key} asked`, role: "user", text }, { key, role: "assistant", text: "" }]);
    state.abort = new AbortController();
    try {
      const reply = await send({ ...fields, conversation, message: text }, (piece) => amend((m) => ({ text: m.text + piece })), state.abort.signal);
      amend(() => ({ text: reply.reply, reply }));
      state.exists ||= reply.logged;
      return reply;
    } catch (error) {
      amend(() => ({ error: state.abort.signal.aborted ? "Stopped." : messageOf(error) }));
      return undefined;
    } finally {
      await sync(true);
      setBusy(false);
    }
  };
  const say = (text: string, fields: Fields = {}): Promise<Reply | undefined> => {
    setBusy(true);
    const reply = state.queue.then(() => exchange(text, fields));
    state.queue = reply.then(() => undefined);
    return reply;
  };
  return { messages, busy, say, stop: () => state.abort.abort() };
}
