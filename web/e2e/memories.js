import assert from "node:assert/strict";
import { visit, wantAccessible } from "./harness.js";
import { button, field, gone, row, scenario, shown, wantRows } from "./suite.js";

scenario("an empty store shows the next steps, and a memory can be added by keyboard", { expected: /422/ }, async ({ tab }) => {
  const page = await tab();
  for (const step of ["Start the interview", "Connect an assistant", "Import"]) await page.getByRole("heading", { name: step }).waitFor();
  await button(page, "Add a memory").press("Enter");
  await page.keyboard.type("My password is hunter2hunter2");
  await page.keyboard.press("Control+Enter");
  await shown(page.getByRole("alert"), "secret");
  await wantAccessible(page);
  await field(page, "What should be remembered?").fill("Sarah Chen flew to Lisbon on 3 March 2024");
  await field(page, "Project").fill("atlas");
  await page.keyboard.press("Enter");
  for (const fact of ["📁 atlas", "About 3 Mar 2024", "80% sure", "From you"]) await shown(row(page, "Lisbon"), fact);
  await row(page, "Lisbon").getByRole("link", { name: "Sarah Chen" }).waitFor();
  await row(page, "Lisbon").getByRole("meter").waitFor();
});

scenario("memories are searched, filtered and sorted", {}, async ({ server, tab }) => {
  const [home, tea, ferry] = ["I live in Ghent", "Alice prefers green tea", "The ferry is blue"];
  await server.remember(home);
  await server.remember(tea, { tags: ["food"] });
  await server.remember(ferry, { project: "atlas", source: { kind: "import" } });
  const page = await tab();
  await wantRows(page, ferry, tea, home);
  for (const [label, value, want] of [["Layer", "identity", home], ["Category", "preference", tea], ["Source", "import", ferry], ["Tag", "food", tea], ["Entity", "Ghent", home]]) {
    await (["Tag", "Entity"].includes(label) ? field(page, label).fill(value) : field(page, label).selectOption(value));
    await wantRows(page, want);
    await button(page, "Clear").click();
    await wantRows(page, ferry, tea, home);
  }
  await field(page, "Sort").selectOption("oldest");
  await page.reload();
  await wantRows(page, home, tea, ferry);
  await page.keyboard.press("/");
  await page.keyboard.type("ferr");
  await wantRows(page, ferry);
});

scenario("any field is edited inline, in the owner's time zone", { timezoneId: "America/Lima" }, async ({ server, tab }) => {
  await server.call("PUT /v1/settings", { timezone: "Asia/Tokyo" });
  const { id } = await server.remember("Ana drinks tea");
  const page = await tab();
  await button(row(page, "tea"), "Edit").click();
  const editor = page.getByRole("form", { name: "Edit the memory" });
  await editor.getByText("More fields").click();
  await wantAccessible(page);
  for (const [label, value] of Object.entries({ Text: "Ana drinks oolong", Tags: "a, b", Project: "home", Importance: "0.9", Due: "2031-02-03T09:00" })) await field(editor, label).fill(value);
  await field(editor, "Layer").selectOption("goals");
  await button(editor, "Save").click();
  await wantRows(page, "Ana drinks oolong");
  const m = await server.call(`GET /v1/memories/${id}`);
  assert.deepEqual([m.tags, m.project, m.importance, m.layer, Date.parse(m.due_at)], [["a", "b"], "home", 0.9, "goals", Date.parse("2031-02-03T00:00Z")]);
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Edit");
});

scenario("memories are pinned, archived, restored and deleted, singly and together", {}, async ({ server, tab }) => {
  for (const text of ["Ferns like shade", "The ferry is blue", "Ana owns a kayak"]) await server.remember(text);
  const page = await tab();
  await button(row(page, "kayak"), "Pin").click();
  await row(page, "kayak").getByRole("button", { pressed: true }).waitFor();
  await button(row(page, "Ferns"), "Delete").click();
  await shown(page.getByRole("dialog"), "permanent");
  await wantAccessible(page);
  await button(page, "Archive instead").click();
  await gone(row(page, "Ferns"));
  await field(page, "Lifecycle").selectOption("archived");
  await button(row(page, "Ferns"), "Restore").click();
  await button(page, "Clear").click();
  for (const text of ["Ferns", "ferry"]) await row(page, text).getByRole("checkbox").check();
  await button(page.getByRole("group", { name: "Selected memories" }), "Delete").click();
  await button(page, "Delete for good").click();
  await wantRows(page, "Ana owns a kayak");
  assert.equal((await server.call("GET /v1/memories?lifecycle=all")).total, 1);
});

scenario("sensitive text is blurred until clicked", {}, async ({ server, tab }) => {
  await server.call("POST /v1/chat", { conversation: "c", message: "Remember that Alice sees a therapist" });
  await server.call("PATCH /v1/memories/alice-sees-a-therapist", { sensitive: true });
  const page = await tab("conversations?id=c");
  await button(page, "Show sensitive text").nth(1).waitFor();
  await visit(page, "memories");
  const text = page.getByText("Alice sees a therapist");
  assert.match(await text.evaluate((element) => getComputedStyle(element).filter), /blur/);
  assert.equal(await page.getByRole("link", { name: "Alice" }).count(), 0);
  await button(page, "Show sensitive text").click();
  await page.getByRole("link", { name: "Alice" }).waitFor();
  assert.equal(await text.evaluate((element) => getComputedStyle(element).filter), "none");
});

scenario("a link makes a lineage, and can be undone", {}, async ({ server, tab }) => {
  await server.remember("The ferry is slow");
  await server.remember("A hydrofoil took over");
  const page = await tab();
  await button(row(page, "hydrofoil"), "Link").click();
  await field(page, "This memory").selectOption("supersedes");
  await button(page.getByRole("dialog").getByRole("listitem"), "Link").click();
  await wantRows(page, "A hydrofoil took over");
  await page.getByRole("link", { name: "1 link" }).click();
  const lineage = page.getByRole("region", { name: "Lineage" });
  await shown(lineage, "The ferry is slow");
  await button(page, "Unlink").click();
  await gone(lineage.getByText("The ferry is slow"));
});

scenario("a long list grows as it is scrolled", {}, async ({ server, tab }) => {
  await Promise.all(Array.from({ length: 120 }, (_, i) => server.remember(`Item ${i}`, { layer: "conversations" })));
  const page = await tab();
  for (const length of [50, 100, 120]) await page.locator(".memory").nth(length - 1).scrollIntoViewIfNeeded();
  await server.remember("One more");
  await shown(page, "121 memories");
  assert.equal(new Set(await page.locator(".memory .content").allTextContents()).size, 121);
});
