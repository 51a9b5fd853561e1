import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { Hyphel, Provider } from "../dist/index.js";
import { home } from "./harness.js";

const contents = ({ results }) => results.map((result) => result.memory.content);

test("it starts a server, and acts as an agent unless told otherwise", async (t) => {
  const { run, url } = home(t);
  const client = new Hyphel({ agent: "coder" });
  const memory = await client.remember("The build takes four minutes", { said_at: new Date("2026-01-02T03:04:05Z") });
  assert.deepEqual([memory.source.kind, memory.source.agent, Date.parse(memory.said_at)], ["agent", "coder", Date.parse("2026-01-02T03:04:05Z")]);
  assert.equal((await client.remember("My name is Ines", { layer: "identity" })).status, "proposed");
  await assert.rejects(client.forgetMemory(memory.id), { name: "HyphelError", status: 403, code: "forbidden", message: /owner/ });
  await assert.rejects(new Hyphel({ url: url(), token: run("token", "create", "--role", "owner") }).forgetMemory(memory.id), { status: 403 });
  await assert.rejects(new Hyphel({ token: run("token", "create", "--role", "reader"), role: "owner" }).remember("A note"), { status: 403 });
  await new Hyphel({ role: "owner" }).forgetMemory(memory.id);
  await assert.rejects(client.getMemory(memory.id), { code: "not_found" });
});

test("its scope holds for each call, and moves no memory", async (t) => {
  home(t);
  const atlas = new Hyphel({ user: "ana", project: "atlas" });
  await atlas.remember("The oboe is in the attic");
  const global = await atlas.remember("The flute is in the car", { project: "" });
  assert.equal((await atlas.editMemory(global.id, { tags: ["music"] })).project, "");
  assert.deepEqual(contents(await atlas.recall("oboe", { user: undefined })), ["The oboe is in the attic"]);
  assert.deepEqual(contents(await atlas.recall("oboe", { project: "other" })), []);
  assert.deepEqual(contents(await new Hyphel({ project: "atlas" }).recall("oboe")), []);
  assert.equal((await atlas.listMemories({ pinned: false, cursor: undefined, as_of: new Date(Date.now() + 1000) })).total, 2);
});

test("an unset filter does not widen a delete, and an export comes back in", async (t) => {
  home(t);
  const owner = new Hyphel({ role: "owner" });
  await owner.remember("The oboe is in the attic", { layer: "facts" });
  await assert.rejects(owner.forgetMemories({ layer: "facts", tag: undefined }), { message: /tag: is empty/ });
  const archive = await owner.export();
  assert.equal((await owner.forgetMemories({ all: true })).deleted, 1);
  await owner.import(archive);
  assert.deepEqual(contents(await owner.recall("oboe")), ["The oboe is in the attic"]);
});

test("events end with their server, and go on from a seq on the next", async (t) => {
  const { run } = home(t);
  const client = new Hyphel();
  const events = await client.events();
  await client.remember("The oboe is in the attic");
  let since;
  await assert.rejects(async () => {
    for await (const event of events) {
      since = event.seq;
      if (event.memory?.content === "The oboe is in the attic") run("stop");
    }
  }, { name: "Unavailable" });
  await client.remember("The flute is in the car");
  for await (const event of await client.events({ since })) {
    if (event.type !== "memory.created") continue;
    assert.equal(event.memory.content, "The flute is in the car");
    break;
  }
  const quiet = await client.events();
  const next = quiet[Symbol.asyncIterator]().next();
  quiet.close();
  assert.equal((await next).done, true);
  await assert.rejects(new Hyphel({ token: "wrong" }).events(), { status: 401, code: "unauthorized" });
});

test("whatever has taken a dead server's port is not sent the token", async (t) => {
  const { data } = home(t);
  const seen = [];
  const stranger = createServer((request, response) => {
    seen.push([request.url, request.headers.authorization]);
    response.end('{"instance": "another"}');
  }).listen(0, "127.0.0.1");
  await once(stranger, "listening");
  t.after(() => stranger.close());
  const url = `http://127.0.0.1:${stranger.address().port}`;
  mkdirSync(data);
  writeFileSync(join(data, "server.json"), JSON.stringify({ url, instance: "gone" }));
  writeFileSync(join(data, "token"), "the-token");
  await assert.rejects(new Hyphel({ start: false }).getStatus(), { name: "Unavailable", message: /hyphel serve/ });
  assert.deepEqual(seen, [["/healthz", undefined]]);
  assert.throws(() => new Hyphel({ url }), /needs a token/);
  process.env.HYPHEL_BINARY = join(data, "missing");
  await assert.rejects(new Hyphel().getStatus(), { name: "Unavailable", message: /PATH/ });
});

test("a chat streams its text and then its answer", async (t) => {
  home(t);
  const pieces = [];
  for await (const piece of new Hyphel().streamChat("/help")) pieces.push(piece);
  assert.equal(pieces.pop().reply, pieces.join(""));
  assert.match(pieces.join(""), /\/help/);
});

test("a provider gives context, logs turns and runs a model's calls", async (t) => {
  home(t);
  const client = new Hyphel({ user: "ana", project: "atlas", agent: "bot" });
  const provider = new Provider(client, "a/b ?é");
  const remember = (await provider.tools()).find((tool) => tool.function.name === "remember");
  assert.deepEqual([remember.type, remember.function.parameters.required], ["function", ["content"]]);
  const { id } = JSON.parse(await provider.runTool("remember", '{"content": "Sarah Chen plays the oboe"}'));
  const memory = await client.getMemory(id);
  assert.deepEqual([memory.project, memory.source.agent], ["atlas", "bot"]);
  assert.match(await provider.getContext("What does Sarah Chen play?"), /^<hyphel-memory>.*oboe/s);
  assert.match(await provider.runTool("recall", {}), /^Error: query/);
  assert.match(await provider.runTool("recall", '{"query": "cut'), /^Error: .*JSON/);
  assert.match(await provider.runTool("invented", ""), /^Error: .*invented/);
  await assert.rejects(new Provider(new Hyphel({ token: "wrong" })).runTool("recall", { query: "oboe" }), { status: 401 });

  await provider.observe("What does she play?", "The oboe.");
  await provider.observe("Thanks", null);
  await provider.observe(" ", null);
  const { turns } = await client.listTurns("a/b ?é");
  assert.deepEqual(turns.map((turn) => `${turn.role}: ${turn.content}`), ["user: What does she play?", "assistant: The oboe.", "user: Thanks"]);
});
