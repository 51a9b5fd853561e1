import { randomUUID } from "node:crypto";

import type { Hyphel } from "./client.js";
import { HyphelError } from "./errors.js";
import type { LogTurnsTurns } from "./types.js";

/** A tool's definition for OpenAI-style function calling. */
export interface FunctionTool {
  type: "function";
  function: { name: string; description: string; parameters: Record<string, unknown> };
}

/** The memory of one conversation, which is a new one unless it is named. */
export class Provider {
  constructor(
    readonly client: Hyphel,
    readonly conversation: string = randomUUID(),
  ) {}

  /** Returns the block for the system prompt. It is empty while memory is off. */
  async getContext(message: string): Promise<string> {
    return (await this.client.getContext(message)).text;
  }

  /** Logs the user's message and the model's reply, for Hyphel to learn from. */
  async observe(message: string | null | undefined, reply: string | null | undefined): Promise<void> {
    const both: LogTurnsTurns[] = [
      { role: "user", content: message ?? "" },
      { role: "assistant", content: reply ?? "" },
    ];
    const turns = both.filter((turn) => turn.content.trim());
    if (turns.length > 0) await this.client.logTurns(this.conversation, turns);
  }

  /** Returns the MCP tools as definitions for function calling. */
  async tools(): Promise<FunctionTool[]> {
    const { tools } = await this.client.mcp<{ tools: { name: string; description: string; inputSchema: Record<string, unknown> }[] }>("tools/list", {});
    return tools.map(({ name, description, inputSchema }) => ({ type: "function", function: { name, description, parameters: inputSchema } }));
  }

  /** Runs a model's call, and returns the text to answer with. If the call was wrong, that says how. */
  async runTool(name: string, args: string | object): Promise<string> {
    try {
      const given: unknown = typeof args === "string" ? JSON.parse(args || "{}") : args;
      const result = await this.client.mcp<{ content: { text: string }[]; isError?: boolean }>("tools/call", { name, arguments: given });
      return (result.isError ? "Error: " : "") + result.content.map((part) => part.text).join("\n");
    } catch (error) {
      if (error instanceof SyntaxError) return "Error: the arguments must be a JSON object";
      if (error instanceof HyphelError && error.code === "mcp") return `Error: ${error.message}`;
      throw error; // it is not the model's to mend
    }
  }
}
