import { request } from "../lib/api";
import type { Fields } from "../lib/api";
import type { Memory, Proposal, Step } from "../lib/types";

export interface Reply {
  reply: string;
  trace: Step[];
  project: string;
  incognito: boolean;
  logged: boolean;
  awaiting?: "confirmation" | "proposals" | "topic" | "answer";
  memories?: Memory[];
  proposals?: Proposal[];
  notices?: string[];
}

/** Sends a message, and passes on the reply's text as it comes. */
export async function send(fields: Fields, onText: (text: string) => void, signal: AbortSignal): Promise<Reply> {
  const response = await request("POST", "/v1/chat", JSON.stringify({ ...fields, stream: true }), signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let reply: Reply | undefined;
  for (let unread = "", piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const data = JSON.parse(event.slice(event.indexOf("\ndata: ") + 7)) as Reply & { text?: string; error?: { message: string } };
      if (data.error) throw new Error(data.error.message);
      if (event.startsWith("event: done")) reply = data;
      else onText(data.text ?? "");
    }
  }
  if (!reply) throw new Error("The reply broke off.");
  return reply;
}
