import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

import { Unavailable } from "./errors.js";

// How long an unused address is believed. After that the server may have gone, and
// whatever has its port now must not be sent the token.
const trustMs = 1000;

export interface Target {
  url: string;
  token: string;
}

export interface Whereabouts {
  /** The data directory whose server to use. The default is HYPHEL_DATA, or ~/.hyphel. */
  data?: string;
  /** Whether to start a server if none runs. The default is true. */
  start?: boolean;
  /** A server to use in place of the data directory's. It needs a token. */
  url?: string;
  /** The default is the one in the data directory. */
  token?: string;
}

/** Finds the server of a data directory, as the command line does. */
export class Locator {
  readonly #given: Whereabouts;
  readonly #data: string;
  #last?: Promise<Target>;
  #used = 0;

  constructor(given: Whereabouts) {
    if (given.token === "" || given.url === "" || (given.url && !given.token)) {
      throw new TypeError("a url needs a token, and neither may be empty; hyphel token create makes one");
    }
    this.#given = given;
    this.#data = resolve((given.data || process.env.HYPHEL_DATA || "~/.hyphel").replace(/^~(?=$|[/\\])/, homedir));
  }

  async target(): Promise<Target> {
    const { url, token } = this.#given;
    if (url && token) return { url: url.replace(/\/+$/, ""), token };
    if (!this.#last || Date.now() - this.#used > trustMs) this.#last = this.#find();
    this.#used = Date.now();
    try {
      return await this.#last;
    } catch (error) {
      this.forget();
      throw error;
    }
  }

  /** Makes the next request look again, and reports whether that could find another server. */
  forget(): boolean {
    this.#last = undefined;
    return !this.#given.url;
  }

  async #find(): Promise<Target> {
    let url = await this.#running();
    if (!url && this.#given.start !== false) {
      await this.#launch();
      url = await this.#running();
    }
    if (!url) throw new Unavailable(`no Hyphel is running on ${this.#data}; start one with: hyphel serve`);
    return { url, token: this.#given.token ?? (await readFile(join(this.#data, "token"), "utf8")).trim() };
  }

  // Whatever else has taken a dead server's port does not know its instance.
  async #running(): Promise<string | undefined> {
    try {
      const notice = JSON.parse(await readFile(join(this.#data, "server.json"), "utf8")) as { url: string; instance: string };
      const response = await fetch(`${notice.url}/healthz`, { redirect: "error", signal: AbortSignal.timeout(5000) });
      const health = (await response.json()) as { instance?: string };
      return health.instance === notice.instance ? notice.url : undefined;
    } catch {
      return undefined;
    }
  }

  // Any command starts a background server, and only one, even when several race.
  async #launch(): Promise<void> {
    const binary = process.env.HYPHEL_BINARY || "hyphel";
    try {
      await promisify(execFile)(binary, ["status", "--json", "--data", this.#data]);
    } catch (error) {
      const way = `no Hyphel is running on ${this.#data}, and ${binary} could not be run; put it on the PATH, or start it with: hyphel serve`;
      throw new Unavailable((error as { stderr?: string }).stderr?.trim() || way, error);
    }
  }
}
