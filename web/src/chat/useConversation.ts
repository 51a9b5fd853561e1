import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { readTurns } from "../conversations/read";
import { messageOf } from "../lib/api";
import type { Fields } from "../lib/api";
import { changed, feed } from "../lib/live";
import type { Turn, Turns } from "../lib/types";
import { isRevision, withoutQuotesOf } from "./staleQuotes";
import { send } from "./stream";
import type { Reply } from "./stream";

export interface Message {
  key: string;
  role: string;
  text: string;
  /** The turn that logs it. Asides and incognito messages have none. */
  turn?: string;
  /** That turn's content when it was last read. The text may have asides besides. */
  logged?: string;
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

/** Brings messages in step with the log. With own, its new turns are those of the last exchange. */
function reconcile(messages: Message[], log: Turns, own: boolean): Message[] {
  const logged = new Map(log.turns.map((turn) => [turn.id, turn.content]));
  const shown = new Set(messages.map((message) => message.turn));
  const next = messages.map((message) => ({ ...message }));
  const others: Turn[] = [];
  for (const turn of log.turns.filter(({ id }) => !shown.has(id)).reverse()) {
    const ours = own && next.slice(-2).find((message) => message.role === turn.role && !message.turn);
    if (ours) ours.turn = turn.id;
    else others.unshift(turn);
  }
  next.push(...others.map((turn) => ({ key: turn.id, role: turn.role, text: turn.content, turn: turn.id })));
  for (const message of next) {
    const content = logged.get(message.turn ?? "");
    if (content !== undefined && content !== (message.logged ?? content)) message.text = content;
    message.logged = content;
    message.sensitive = log.sensitive?.includes(message.turn ?? "");
  }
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
  useLayoutEffect(() => feed.follow(([event]) => event && isRevision(event) && setMessages((old) => old.map((message) => withoutQuotesOf(event.id, message)))), []);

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
