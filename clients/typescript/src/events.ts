import { on, once } from "node:events";
import { text } from "node:stream/consumers";

import WebSocket from "ws";

import { broken, refusal, Unavailable } from "./errors.js";
import type { Event } from "./types.js";

/** A user's changes, in order. Leaving a loop over them closes them too. */
export interface Events extends AsyncIterable<Event> {
  close(): void;
}

// Node 20 has no WebSocket of its own.
export async function follow(url: string, headers: Record<string, string>): Promise<Events> {
  const socket = new WebSocket(url, { headers, handshakeTimeout: 10_000 });
  const ended = new AbortController();
  // From before it opens, since the first events can come with the handshake.
  const messages = on(socket, "message", { signal: ended.signal }) as AsyncIterable<[Buffer]>;
  let refused: Error | undefined;
  let closed = false;
  socket.on("error", () => ended.abort()).on("close", () => ended.abort());
  socket.on("unexpected-response", (_, response) => {
    void text(response)
      .catch(() => "")
      .then((body) => {
        refused = refusal(response.statusCode ?? 0, body);
        socket.terminate();
      });
  });
  await once(socket, "open").catch((error) => broken(refused ?? error));

  function close() {
    closed = true;
    socket.close();
  }
  async function* read() {
    try {
      for await (const [data] of messages) {
        if (!closed) yield JSON.parse(data.toString()) as Event;
      }
    } catch (error) {
      if (!closed) throw new Unavailable("the server ended the events; to go on, ask for them since the last seq", error);
    } finally {
      close();
    }
  }
  const events = read();
  return { close, [Symbol.asyncIterator]: () => events };
}
