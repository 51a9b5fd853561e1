// The same calls go to the MCP reference memory server and to hyphel mcp --compat reference.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { binary, home } from "./harness.js";

const reference = fileURLToPath(new URL("../node_modules/@modelcontextprotocol/server-memory/dist/index.js", import.meta.url));

const node = (name, entityType, ...observations) => ({ name, entityType, observations });
const edge = (from, relationType, to) => ({ from, to, relationType });

function compare(name, run) {
  test(name, async (t) => {
    const { dir } = home(t);
    const env = { ...process.env, MEMORY_FILE_PATH: join(dir, "memory.jsonl") };
    const commands = [[process.execPath, reference], [binary, "mcp", "--compat", "reference"]];
    const clients = commands.map(() => new Client({ name: "test", version: "1" }));
    const both = (ask) => Promise.all(clients.map(ask));
    const call = (name, args = {}) => both((client) => client.callTool({ name, arguments: args }));
    async function same(name, args) {
      for (const step of [[name, args], ["read_graph"]]) {
        const [want, got] = await call(...step);
        assert.deepEqual(got, want, `${step[0]} at ${name} ${JSON.stringify(args)}:\n${JSON.stringify(got)}\nwant\n${JSON.stringify(want)}`);
      }
    }
    try {
      await both((client, i) => client.connect(new StdioClientTransport({ command: commands[i][0], args: commands[i].slice(1), env, cwd: dir, stderr: "ignore" })));
      await run({ both, call, same });
    } finally {
      await both((client) => client.close());
    }
  });
}

const shape = ({ type, items, properties = {}, required = [] }) => ({
  type,
  required: required.toSorted(),
  items: items && shape(items),
  properties: Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, shape(schema)])),
});

compare("the tools take and give the same shapes", async ({ both }) => {
  const [want, got] = await both(async (client) =>
    Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, [shape(tool.inputSchema), shape(tool.outputSchema)]])),
  );
  assert.equal(Object.keys(want).length, 9);
  assert.deepEqual(got, want);
});

compare("a session gets the same replies", async ({ both, same }) => {
  await same("search_nodes", { query: "nothing yet" });
  await same("create_entities", {
    entities: [node("John_Smith", "person", "Speaks Spanish", "Lives in Porto"), node("john_smith", "Person", "Lives in Porto"), node("東京", "都市", 'A "<b>" &\nmore')],
  });
  await same("create_entities", { entities: [node("John_Smith", "robot", "Beeps"), { ...node("default_user", "user", "My name is Ines", "I live in Oslo"), extra: 1 }] });
  await same("create_relations", { relations: [edge("John_Smith", "lives in", "東京"), edge("John_Smith", "knows", "Nobody"), edge("東京", "is", "東京")] });
  await same("create_relations", { relations: [edge("John_Smith", "lives in", "東京"), edge("John_Smith", "lives in", "default_user")] });
  await same("add_observations", { observations: [{ entityName: "John_Smith", contents: ["Speaks Spanish", "Now lives in Oslo", "speaks spanish.", "Has a meeting yesterday"] }] });
  await same("add_observations", { observations: [{ entityName: "東京", contents: ["Is large"] }, { entityName: "Nobody", contents: ["Exists"] }] });
  for (const query of ["PORTO", "都", "person", "", "porto oslo"]) await same("search_nodes", { query });
  for (const names of [["John_Smith"], ["john_smith", "Nobody"], []]) await same("open_nodes", { names });
  await same("delete_observations", { deletions: [{ entityName: "John_Smith", observations: ["Lives in Porto", "Unknown"] }, { entityName: "Nobody", observations: ["x"] }] });
  await same("add_observations", { observations: [{ entityName: "John_Smith", contents: ["Lives in Porto"] }] });
  await same("delete_relations", { relations: [edge("東京", "is", "東京"), edge("a", "b", "c")] });
  await same("delete_entities", { entityNames: ["John_Smith", "Nobody"] });
  await same("create_entities", { entities: [node("John_Smith", "cat")] });
  const [want, got] = await both((client) => client.readResource({ uri: "memory://knowledge-graph" }));
  assert.deepEqual(got.contents, want.contents);
});

compare("calls in a seeded random order get the same replies", async ({ same }) => {
  let seed = 6;
  const pick = (list) => list[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * list.length)];
  const name = () => pick(["Ada Park", "Ada", "ada", "Acme", "Room 101", "Room 102"]);
  const fact = () => pick(["Works at Acme", "Now works at Borel", "Loves olives", "Hates olives", "Ada", "Is due on 2020-01-01"]);
  const relations = () => ({ relations: [edge(name(), pick(["works_at", "works at", "likes"]), name())] });
  const create = () => ["create_entities", { entities: [node(name(), pick(["person", "organization"]), fact())] }];
  const observe = () => ["add_observations", { observations: [{ entityName: name(), contents: [fact()] }] }];
  const steps = [
    create, create, observe, observe,
    () => ["create_relations", relations()],
    () => ["delete_relations", relations()],
    () => ["delete_observations", { deletions: [{ entityName: name(), observations: [fact(), fact()] }] }],
    () => ["delete_entities", { entityNames: [name()] }],
    () => ["search_nodes", { query: name() }],
    () => ["open_nodes", { names: [name(), name()] }],
  ];
  for (let i = 0; i < 200; i++) await same(...pick(steps)());
});

compare("the documented differences hold", async ({ call }) => {
  let [theirs, ours] = await call("create_entities", { entities: [node("Ada", "person", "Rows", "Rows"), node("Ada", "person")] });
  assert.equal(theirs.structuredContent.entities.length, 2);
  assert.deepEqual(ours.structuredContent.entities, [node("Ada", "person", "Rows")]);
  for (const refused of [node("", "person"), node("x".repeat(201), "person"), node("Key", "thing", `Is ghp_${"aB3dE6".repeat(6)}`), node("Long", "thing", "x ".repeat(20_000))]) {
    [theirs, ours] = await call("create_entities", { entities: [refused] });
    assert.deepEqual([theirs.isError, ours.isError], [undefined, true], refused.name);
  }
});
