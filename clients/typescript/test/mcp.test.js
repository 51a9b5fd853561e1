// Hyphel's MCP server, as the official TypeScript SDKs see it.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as v2 from "@modelcontextprotocol/client";
import * as v2Stdio from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { Hyphel, Provider } from "../dist/index.js";
import { binary, home } from "./harness.js";

const sdks = {
  "SDK 1": { Client, StdioClientTransport, StreamableHTTPClientTransport },
  "SDK 2, on revision 2026-07-28": { ...v2, ...v2Stdio, options: { versionNegotiation: { mode: { pin: "2026-07-28" } } } },
};

const transports = {
  stdio: (sdk, { dir }) => new sdk.StdioClientTransport({ command: binary, args: ["mcp", "--project", "atlas"], env: process.env, cwd: dir }),
  HTTP: (sdk, { url, run }) =>
    new sdk.StreamableHTTPClientTransport(new URL("/mcp?project=atlas", url()), {
      requestInit: { headers: { Authorization: `Bearer ${run("token", "create", "--role", "agent")}` } },
    }),
};

// The SDK checks each result against its tool's schema.
async function useEverything(client, owner) {
  const { tools } = await client.listTools();
  assert.doesNotMatch(JSON.stringify(tools), /"\$ref"|"type":\[|"anyOf"/);
  const unused = new Set(tools.map((tool) => tool.name));
  async function call(name, args) {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, result.content[0].text);
    unused.delete(name);
    return result.structuredContent;
  }
  const oboe = await call("remember", { content: "Sarah Chen plays the oboe", scope: "global" });
  const reeds = await call("remember", { content: "Reeds come from Lyon", due_at: "2090-01-02" });
  assert.deepEqual([oboe.memory.source, reeds.memory.project], ["agent", "atlas"]);
  await call("link_memories", { from: reeds.id, type: "elaborates", to: oboe.id });
  assert.deepEqual((await call("read_memory", { id: oboe.memory.slug })).links, [{ from: reeds.id, type: "elaborates", to: oboe.id }]);
  assert.equal((await call("recall", { query: "oboe" })).memories[0].id, oboe.id);
  const flute = await call("update_memory", { id: oboe.id, content: "Sarah Chen plays the flute" });
  assert.deepEqual((await call("explore_entity", { name: "Sarah Chen" })).memories.map((memory) => memory.id), [flute.id]);
  assert.match((await call("get_context", { message: "What does Sarah Chen play?" })).text, /flute/);
  assert.equal((await call("ask", { question: "What is my blood type?" })).answered, false);
  assert.deepEqual((await call("query_graph", { match: [{ from: "?s", label: "sister_of", to: "me" }] })).rows, []);
  assert.equal((await call("search_past_conversations", { query: "quokka" })).turns[0].content, "I saw a quokka");
  await call("forget", { id: flute.id });
  const { lifecycle, project } = await owner.getMemory(flute.id);
  assert.deepEqual({ lifecycle, project }, { lifecycle: "archived", project: "" });
  assert.deepEqual([...unused], []);

  const wrong = await client.callTool({ name: "recall", arguments: { question: "oboe" } });
  assert.ok(wrong.isError && wrong.content[0].text.includes("query"), wrong.content[0].text);
  assert.deepEqual((await client.listPrompts()).prompts.map((prompt) => prompt.name), ["interview"]);
  assert.match((await client.getPrompt({ name: "interview" })).messages[0].content.text, /^1\. /m);
  const [identity] = (await client.listResources()).resources;
  assert.match((await client.readResource({ uri: identity.uri })).contents[0].text, /Ines/);
}

for (const [version, sdk] of Object.entries(sdks)) {
  for (const [kind, transport] of Object.entries(transports)) {
    test(`${version} uses every tool, the prompt and the resource over ${kind}`, async (t) => {
      const place = home(t);
      const owner = new Hyphel({ role: "owner" });
      await owner.remember("My name is Ines", { layer: "identity" });
      await new Provider(owner).observe("I saw a quokka", null);
      const client = new sdk.Client({ name: "test", version: "1" }, sdk.options);
      try {
        await client.connect(transport(sdk, place));
        await useEverything(client, owner);
      } finally {
        await client.close();
      }
    });
  }
}
