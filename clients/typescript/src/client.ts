import { broken, HyphelError, refusal, Unavailable } from "./errors.js";
import { type Events, follow } from "./events.js";
import { Locator, type Whereabouts } from "./locate.js";
import { Operations } from "./operations.js";
import type { ChatFields, EventsFields, Failure, Reply } from "./types.js";

// A request that surely had no effect is sent again, to the server that has taken over.
const mostTries = 4;

export interface Options extends Whereabouts {
  /** Whose memory. The default is HYPHEL_USER, or me. */
  user?: string;
  /** The default is HYPHEL_PROJECT, or global. */
  project?: string;
  /** The name to read and write under. */
  agent?: string;
  /** The most that the client may do, whatever its token. The default is agent. */
  role?: "reader" | "agent" | "owner";
}

/** A client of the local server, acting as an agent unless it is given another role. */
export class Hyphel extends Operations {
  readonly #locator: Locator;
  readonly #role: string;
  readonly #scope: Record<string, string | undefined>;

  constructor(options: Options = {}) {
    super();
    this.#locator = new Locator(options);
    this.#role = options.role || "agent";
    this.#scope = { user: options.user ?? process.env.HYPHEL_USER, project: options.project ?? process.env.HYPHEL_PROJECT, agent: options.agent };
  }

  /** Yields each piece of the reply's text, and last the whole answer. */
  async *streamChat(message: string, fields: ChatFields = {}): AsyncGenerator<string | Reply> {
    const response = await this.#send("POST /v1/chat", { ...fields, message, stream: true });
    let unread = "";
    try {
      for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        const events = (unread + chunk).split("\n\n");
        unread = events.pop() ?? "";
        for (const event of events) {
          const [name, data = ""] = event.split("\ndata: ");
          const body = JSON.parse(data) as Reply & Failure & { text: string };
          if (name === "event: error") throw new HyphelError(body.error.message, body.error.code);
          yield name === "event: done" ? body : body.text;
          if (name === "event: done") return;
        }
      }
    } catch (error) {
      broken(error);
    }
    throw new Unavailable("the reply was cut off");
  }

  /** Follows the changes. If the server goes, that throws Unavailable; go on with since. */
  async events(fields: EventsFields = {}): Promise<Events> {
    const { url, headers } = await this.#request("GET /v1/events", fields);
    return follow(url.replace(/^http/, "ws"), headers);
  }

  /** Makes one MCP request, such as tools/list, and returns its result. */
  async mcp<T = unknown>(method: string, params: object): Promise<T> {
    const body = new TextEncoder().encode(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
    const answer = await this.call<{ result: T; error?: { message: string } }>("POST /mcp", { body });
    if (answer.error) throw new HyphelError(answer.error.message, "mcp");
    return answer.result;
  }

  protected async call<T>(route: string, fields: object): Promise<T> {
    const response = await this.#send(route, fields);
    const isJSON = response.headers.get("Content-Type")?.startsWith("application/json");
    return (await (isJSON ? response.json() : response.arrayBuffer().then((bytes) => new Uint8Array(bytes))).catch(broken)) as T;
  }

  async #send(route: string, fields: object): Promise<Response> {
    for (let tries = 1; ; tries++) {
      const { url, ...request } = await this.#request(route, fields);
      try {
        const response = await fetch(url, { ...request, redirect: "manual" }).catch(broken);
        if (response.ok) return response;
        throw refusal(response.status, await response.text().catch(broken));
      } catch (error) {
        const { code, cause } = error as { code: string; cause?: { code?: string } };
        const unserved = code === "closing" || cause?.code === "ECONNREFUSED";
        if (!unserved || !this.#locator.forget() || tries === mostTries) throw error;
      }
    }
  }

  async #request(route: string, given: object) {
    const [method = "", pattern = ""] = route.split(" ");
    const { body: bytes, ...fields } = given as Record<string, string | number | boolean | Date | null | undefined> & { body?: Uint8Array };
    for (const [name, value] of Object.entries(this.#scope)) {
      if (value && !(name === "project" && method === "PATCH")) fields[name] ??= value; // there it would move the memory
    }
    const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = fields[name];
      // A URL cannot hold these two, however they are encoded.
      if (typeof value !== "string" || value === "." || value === "..") throw new TypeError(`${name}: must be a string other than . and ..`);
      delete fields[name];
      return encodeURIComponent(value);
    });
    const inBody = !bytes && method !== "GET" && method !== "DELETE";
    const query = new URLSearchParams();
    for (const [name, value] of Object.entries(inBody ? {} : fields)) {
      // Undefined goes as an empty value: left out, a filter would widen a delete.
      query.set(name, value instanceof Date ? value.toISOString() : String(value ?? ""));
    }
    const { url, token } = await this.#locator.target();
    const headers = {
      Authorization: `Bearer ${token}`,
      "Hyphel-Role": this.#role,
      Accept: "application/json, text/event-stream",
      "Content-Type": bytes && path !== "/mcp" ? "application/octet-stream" : "application/json",
    };
    return { url: `${url}${path}?${query.toString()}`, method, headers, body: inBody ? JSON.stringify(fields) : bytes };
  }
}
