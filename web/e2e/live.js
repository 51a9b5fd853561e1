import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { visit, wantAccessible } from "./harness.js";
import { button, field, gone, row, scenario, shown, wantRows } from "./suite.js";

scenario("the link signs in and leaves the address, and nothing else does", { expected: /401/ }, async ({ server, tab, context }) => {
  const page = await context.newPage();
  await page.goto(server.url);
  await field(page, "Token").fill("hyp_wrong");
  await button(page, "Sign in").click();
  await shown(page, "not this server's");
  await wantAccessible(page);
  const second = await tab();
  assert.ok(!second.url().includes(server.token));
  await shown(page, "Live");
  await visit(second, "settings");
  await button(second, "Sign out").click();
  await shown(page, "Sign in to Hyphel");

  if (process.platform === "win32") return;
  server.env.BROWSER = join(server.env.HYPHEL_DATA, "..", "browser");
  writeFileSync(server.env.BROWSER, `#!/bin/sh\necho "$1" > "$0.tmp" && mv "$0.tmp" "$0.link"\n`, { mode: 0o700 });
  assert.equal((await server.cli("open")).trim(), server.link);
  const link = await opened(`${server.env.BROWSER}.link`);
  assert.ok(!link.includes(server.token));
  await tab("", link);
});

async function opened(file) {
  for (const deadline = Date.now() + 20_000; !existsSync(file) && Date.now() < deadline; ) await new Promise((resume) => setTimeout(resume, 10));
  return readFileSync(file, "utf8").trim();
}

scenario("two tabs stay in step, and two edits give a conflict", { expected: /409|404/ }, async ({ server, tab }) => {
  await server.remember("Ana drinks tea");
  const [first, second] = [await tab(), await tab()];
  await button(row(first, "tea"), "Edit").click();
  await field(first, "Text").fill("Ana drinks ool");

  await server.cli("remember", "The ferry is blue");
  await button(row(second, "tea"), "Edit").click();
  await field(second, "Text").fill("Ana drinks coffee");
  await field(second, "Tags").fill("theirs");
  await button(second, "Save").click();
  await wantRows(second, "The ferry is blue", "Ana drinks coffee");
  await shown(first, "The ferry is blue");

  await first.keyboard.type("ong"); // the caret is where it was
  await button(first, "Save").click();
  await shown(first.getByRole("alert"), "Ana drinks coffee");
  await button(first, "Save my changes over it").click();
  await shown(row(second, "Ana drinks oolong"), "#theirs");

  await button(row(first, "ferry"), "Edit").click();
  await field(first, "Text").fill("The ferry is green");
  await server.cli("forget", "the-ferry-is-blue");
  await shown(first, /^1 memory$/);
  await button(first, "Save").click();
  await shown(first, "has been deleted");
  assert.equal(await field(first, "Text").inputValue(), "The ferry is green");
});

scenario("a restart is shown, and the page catches up", { expected: /ERR_|WebSocket|503/ }, async ({ server, tab }) => {
  await server.remember("Ana drinks tea");
  const page = await tab();
  await wantRows(page, "Ana drinks tea");
  await server.stop();
  await shown(page, "Connection lost");
  await wantRows(page, "Ana drinks tea");
  await server.cli("remember", "The ferry is blue", "--addr", "127.0.0.1:0"); // on a port that the page does not know
  await server.start();
  await wantRows(page, "The ferry is blue", "Ana drinks tea");
  await gone(page.getByText("Connection lost"));
  await server.remember("Ferns like shade");
  await shown(page, "Ferns like shade");
});

scenario("markup in every field stays text", {}, async ({ server, tab }) => {
  const markup = (name) => `<img src=x onerror=alert(1) class=${name}>"'/?#%&`;
  const scope = { project: markup("project"), agent: markup("agent") };
  const entities = [{ name: markup("entity"), type: "thing" }];
  const source = { link: "https://example.com/<b>", question: markup("question"), conversation: markup("talk") };
  const m = await server.remember(markup("content"), { ...scope, title: markup("title"), tags: [markup("tag")], entities, source, pinned: true, due_at: "2020-01-01T00:00:00Z" });
  const other = await server.remember(`Not ${markup("content")}`, scope);
  await server.call("POST /v1/links", { from: other.id, type: "contradicts", to: m.id });
  const turns = [{ role: "user", speaker: markup("speaker"), content: markup("turn") }, { role: "user", speaker: markup("speaker"), content: `I live in Ghent ${markup("proposal")}` }];
  await server.call(`POST /v1/conversations/${encodeURIComponent(markup("talk"))}/turns`, { ...scope, turns });
  await server.call("POST /v1/maintenance/extract", {});
  await server.call("POST /v1/tools/calls", { tool: markup("tool"), outcome: "failure", error: markup("error") });
  await server.call("PUT /v1/settings", { profiles: { [markup("profile")]: { writer_model: markup("model") } }, agents: { [markup("agent")]: {} } });
  await server.call("POST /v1/interviews", { id: "own", title: markup("session"), description: markup("about"), questions: [{ text: markup("question") }] });
  const entity = m.entities.find(({ type }) => type === "thing").id;

  const page = await tab();
  const at = (view, name, value) => `${view}?${name}=${encodeURIComponent(value)}`;
  for (const [view, ...names] of [
    ["memories", "content", "tag", "project", "entity", "agent"], [at("memory", "id", m.id), "question"], [at("entity", "id", entity), "entity"], ["review", "content"],
    ["interview", "session", "about"], ["interview?session=own", "question"], ["playground", "error"], ["overview", "tool", "error", "content"],
    ["conversations", "turn", "agent"], [at("conversations", "id", markup("talk")), "speaker", "talk"], [at("chat", "conversation", markup("talk")), "turn"], ["settings", "profile", "model"],
  ]) {
    await visit(page, view);
    for (const name of names) await page.getByText(markup(name)).locator("visible=true").first().waitFor();
    assert.equal(await page.locator("main img, main b").count(), 0, view);
  }
  await visit(page, "graph?show=memories");
  await page.getByRole("button", { name: markup("title") }).click();
  await shown(page.getByRole("region", { name: "Selected" }), markup("content"));
  assert.equal(await page.locator("main img").count(), 0);
});
