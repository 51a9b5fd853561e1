import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after } from "node:test";
import { stopAt, tour, visit, wantAccessible } from "./harness.js";
import { button, field, gone, item, region, row, scenario, shown } from "./suite.js";

const demo = { command: "demo" };
const node = (page, name) => page.locator("svg").getByRole("button", { name });

for (const [colorScheme, width] of [["light", 1280], ["dark", 390]]) {
  scenario(`every view is accessible and fits, ${colorScheme} at ${width}`, { ...demo, colorScheme, viewport: { width, height: 800 } }, async ({ tab }) => {
    const page = await tab();
    for (const stop of tour) {
      await stopAt(page, stop);
      await wantAccessible(page);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth), `${stop[0]} is too wide`);
    }
    if (width < 500) await button(page, "Menu").click();
    await page.getByRole("link", { name: "Graph" }).click();
    await shown(page, "As of");
  });
}

scenario("the graph keeps its places as it expands, zooms and goes back in time", demo, async ({ tab }) => {
  const page = await tab("graph?show=memories");
  await field(page, "Find an entity").fill("borel labs");
  await page.keyboard.press("Enter");
  await gone(node(page, "Maya Duarte (person)"));
  const sarah = node(page, "Sarah Chen (person)");
  await sarah.press("Enter");
  const place = await sarah.getAttribute("transform");
  await button(page, "Expand").click();
  await node(page, "Sarah Chen is my manager").waitFor();
  assert.equal(await sarah.getAttribute("transform"), place);
  await node(page, "I work at Acme (retired memory)").waitFor();
  await page.locator(".drawing .edge.supersedes").waitFor({ state: "attached" });

  await page.getByRole("slider").press("Home");
  await gone(node(page, "I now work at Borel Labs"));
  await button(page, "Now").click();
  await node(page, "I now work at Borel Labs").waitFor();
  assert.equal(await sarah.getAttribute("transform"), place);
  await button(page, "Zoom in").click();
  await gone(page.locator(`[aria-label^="Sarah Chen (person)"][transform="${place}"]`));
});

scenario("an entity is renamed, merged and unmerged", demo, async ({ tab }) => {
  const page = await tab("entity?id=person:omar_haddad");
  await shown(region(page, "Timeline"), "reviews every schema change");
  await button(page, "Rename").click();
  await field(page, "Name").fill("Omar H.");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Omar H." }).waitFor();
  await button(page, "Merge").click();
  await field(page, "It is another name for").fill("Sarah Chen");
  await page.keyboard.press("Enter");
  await row(page, "is my manager").waitFor();
  await button(page, "Undo the merge").click();
  await page.getByRole("heading", { name: "Omar H." }).waitFor();
  await gone(row(page, "is my manager"));
});

scenario("chat completes commands, asks with buttons, and keeps its project", {}, async ({ server, tab }) => {
  await server.remember("We deploy on Tuesdays", { project: "atlas" });
  const page = await tab("chat");
  const [box, log] = [field(page, "Message"), page.getByRole("log")];
  const say = async (text) => {
    await box.fill(text);
    await button(page, "Send").click();
  };
  await box.fill("/mem");
  await page.getByRole("option", { name: "/memory" }).waitFor();
  await wantAccessible(page);
  await box.press("Tab");
  await box.pressSequentially("sea");
  await box.press("Tab");
  assert.equal(await box.inputValue(), "/memory search ");
  await box.fill("/interview go");
  await page.getByRole("option", { name: "/interview goals" }).waitFor();

  await field(page, "Project").selectOption("atlas");
  await say("My sister Maya lives in Oslo.");
  await button(page.getByRole("group", { name: "Should I remember this?" }), "Remember").click();
  await shown(row(page, "Maya lives in Oslo"), "📁 atlas");
  await log.getByText(/\d steps?/).click();
  await shown(log, "1 proposed");

  await field(page, "Project").selectOption("");
  await say("Remember that my cat is Quillfeather");
  await row(page, "Quillfeather").waitFor();
  assert.equal((await server.call("GET /v1/memories/my-cat-is-quillfeather")).project, "");
  await page.reload();
  await shown(log, "Remembered: My cat");
  await server.cli("forget", "my-cat-is-quillfeather");
  await gone(page.getByText("Quillfeather").first());
  await server.cli("chat", "--continue", "Hello from the terminal");
  await shown(log, "Hello from the terminal");

  await field(page, "Incognito").check();
  await say("Remember that I own a kayak");
  await shown(log, "is incognito");
  assert.equal((await server.call("GET /v1/status")).memories, 2);
});

scenario("the interview goes one question at a time", {}, async ({ tab }) => {
  const page = await tab("interview");
  await page.locator(".session").nth(8).waitFor();
  await page.getByRole("link", { name: "About you" }).click();
  await button(page, "Skip").click();
  await page.getByLabel("Where do you live").fill("Berlin");
  await page.keyboard.press("Enter");
  await shown(page, "Question 3 of 6");
  await shown(page, "Lives in Berlin");
  await button(page, "Back").click();
  await shown(page, "Your earlier answer");
  await page.getByRole("link", { name: "All topics" }).click();
  await shown(page.getByRole("link", { name: "About you" }), "1 of 6");
});

scenario("the review settles proposals and conflicts, and undoes a change", demo, async ({ server, tab }) => {
  const page = await tab("review");
  await button(item(region(page, "Inbox"), "sesame"), "Edit").click();
  await field(page, "In your own words").fill("Rui cannot eat sesame");
  await page.keyboard.press("Control+Enter");
  await button(item(region(page, "Inbox"), "vegetarian"), "Reject").click();
  await shown(page, "Nothing waits");
  await button(item(region(page, "Conflicts"), "stand-up"), "Keep the later").click();
  await gone(item(region(page, "Conflicts"), "stand-up"));
  await button(item(region(page, "Recent automatic changes"), "Acme"), "Undo").click();
  await gone(item(page, "Acme"));
  const active = (await server.call("GET /v1/memories?project=*")).memories.map((m) => m.content).join("\n");
  assert.deepEqual(["Rui cannot eat sesame", "at 10:00", "I work at Acme", "at 9:30", "vegetarian"].map((text) => active.includes(text)), [true, true, true, false, false]);
});

scenario("the playground shows what an assistant gets, and counts no recall", demo, async ({ server, tab }) => {
  const page = await tab("playground");
  const message = "Where does Helena Costa teach?";
  await field(page, "Message").fill(message);
  await item(region(page, "Why"), "Helena Costa").getByRole("meter", { name: "Keywords" }).waitFor();
  const block = await page.locator("pre").textContent();
  const timeless = (text) => text.replace(/Now: .*/, "");
  assert.equal(timeless(block), timeless((await server.call("POST /v1/context", { message, preview: true })).text));
  await shown(page, `${[...block].length} of 4,000 characters`);
  await field(page, "Most characters").fill("150");
  await shown(page, "Left out: no room");
  assert.equal((await server.call("GET /v1/memories?entity=Helena")).memories[0].recall.count, 0);
});

scenario("the overview follows who writes and recalls", demo, async ({ server, tab }) => {
  const page = await tab("overview");
  const activity = region(page, "Live activity");
  await shown(region(page, "Tool performance"), "67%");
  await server.remember("Quillfeather is a cat", { agent: "codex", source: { kind: "agent" } });
  await shown(activity, "Stored from agent codex");
  await server.call("POST /v1/context", { message: "Quillfeather", agent: "zed" });
  await shown(item(activity, "Quillfeather"), "Recalled by zed");
  await server.call("DELETE /v1/memories/quillfeather-is-a-cat");
  await gone(page.getByText("Quillfeather").first());
  const passport = item(region(page, "Upcoming and overdue"), "passport");
  await shown(passport, "Overdue");
  await button(passport, "Done").click();
  await gone(passport);
});

scenario("conversations are searched, read and deleted", { ...demo, expected: /404/ }, async ({ tab }) => {
  const page = await tab("conversations");
  await item(page, "Which herbs").getByText("Consolidated", { exact: true }).waitFor();
  await shown(item(page, "vegetarian"), "Not consolidated");
  await field(page, "Search conversations").fill("parsley");
  await item(page, "Mint, parsley").getByRole("link").click();
  await shown(page, "4 turns");
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await shown(page, "2 conversations");
});

const nonsense = createServer((_, response) => response.end(JSON.stringify({ choices: [{ message: { content: "la la" }, finish_reason: "stop" }] }))).listen(0, "127.0.0.1");
await once(nonsense, "listening");
after(() => nonsense.close());
const withModel = { env: { HYPHEL_LLM_URL: `http://127.0.0.1:${nonsense.address().port}`, HYPHEL_LLM_MODEL: "small" }, expected: /400/ };

scenario("settings, profiles, jobs, upkeep and export", withModel, async ({ server, tab }) => {
  await server.call("PUT /v1/settings", { extract_every_seconds: 0 });
  await server.remember("Ferns like shade");
  await server.call("POST /v1/conversations/c/turns", { turns: [{ role: "user", content: "I keep bees in my garden, and I have done so for about ten years. My sister Leila helps me to sell the honey at the market on Saturdays.", said_at: "2026-01-01T00:00:00Z" }] });
  const page = await tab("settings");
  await shown(region(page, "Jobs"), "Failed");
  await button(region(page, "Jobs"), "Retry").click();
  await shown(page, "It is due now");
  await shown(region(page, "Jobs"), "Failed");
  await button(region(page, "Jobs"), "Delete").click();
  await shown(page, "No job is pending");

  await field(page, "Time zone").fill("Mars/Olympus");
  await page.keyboard.press("Enter");
  await shown(page.getByRole("alert"), "timezone");
  await field(page, "Time zone").fill("Asia/Tokyo");
  await page.keyboard.press("Enter");
  await shown(page, "Saved.");
  await button(page, "Add a profile").click();
  const dialog = page.getByRole("dialog");
  await field(dialog, "Name").fill("quiet");
  await field(dialog, "Memory").selectOption("false");
  await button(dialog, "Save").click();
  await shown(region(page, "Profiles"), "Memory off");
  const { timezone, profiles } = await server.call("GET /v1/settings");
  assert.deepEqual([timezone, profiles], ["Asia/Tokyo", { quiet: { enabled: false } }]);

  await button(page, "Reconcile").click();
  await shown(item(page, "neighbours"), "Done");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  const zip = readFileSync(await download.path());
  await server.cli("forget", "ferns-like-shade");
  await page.locator("input[type=file][multiple]").setInputFiles({ name: download.suggestedFilename(), mimeType: "application/zip", buffer: zip });
  await button(page, "Import").click();
  await shown(page, "Imported.");
  await button(page, "Done").click();

  await field(page, "Memory is on").click();
  await visit(page, "memories");
  await shown(page, "Memory is off");
  await shown(page, "Ferns like shade");
  await server.cli("settings", "memory_enabled=true");
  await gone(page.getByText("Memory is off"));
});

scenario("ageing: the curve, the settings, and what is about to go", demo, async ({ server, tab }) => {
  const page = await tab("memory?id=i-drink-my-coffee-black");
  await shown(region(page, "Strength"), /\d+% now. Unused, it halves every 125 days/);
  await visit(page, "settings");
  const compaction = region(page, "Compaction");
  await compaction.getByRole("combobox").selectOption("true");
  await field(compaction, "Most memories in a project").fill("20");
  await button(compaction, "Save").click();
  await shown(page, "Saved.");
  const { enabled, max_memories_per_scope: most, decay_factor: decay } = (await server.call("GET /v1/settings")).compaction;
  assert.deepEqual([enabled, most, decay], [true, 20, 0.95]);

  await visit(page, "review");
  const leaving = region(page, "About to expire or be compacted");
  await shown(item(leaving, "I fly to Oslo"), "Expires");
  await button(item(leaving, "coffee"), "Pin").click();
  await gone(item(leaving, "coffee"));
  await server.call("POST /v1/maintenance/compact", {});
  await button(item(region(page, "Recent automatic changes"), "Madeira"), "Undo").click();
  await visit(page, "memories");
  for (const text of ["Madeira", "coffee"]) await row(page, text).waitFor();
});
