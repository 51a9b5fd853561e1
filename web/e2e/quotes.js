import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { visit, wantAccessible } from "./harness.js";
import { button, field, gone, item, region, scenario, shown } from "./suite.js";

const link = (within, name) => within.getByRole("link", { name, exact: true });

scenario("quotes are shown as unconfirmed words, and a request waits in the inbox", {}, async ({ server, tab }) => {
  await server.log("party", ["The regatta is on the 12th. The <b>regatta</b> has a blue flag.", "Actually no, the 13th."], { speaker: "Ana", said_at: "2026-03-02T10:00:00Z" });
  await server.log("work", ["Remember that we deploy with make"]);
  await server.call("POST /v1/maintenance/extract", {});
  const { proposals } = await server.call("GET /v1/inbox");
  const page = await tab();
  await shown(region(page, "Waiting proposals"), `${proposals.length} proposal`);
  await page.getByRole("link", { name: `Review ${proposals.length}` }).waitFor();
  await visit(page, "overview");
  await link(region(page, "Waiting proposals"), "Open the inbox").click();
  await shown(item(region(page, "Inbox"), "deploy with make"), "You asked for this");

  await visit(page, "playground");
  const quotes = page.getByRole("list", { name: "Quotes" });
  await field(page, "Message").fill("How do we deploy?");
  await shown(item(quotes, "deploy with make"), "You asked for it to be remembered");
  await link(quotes, "Open the inbox").waitFor();
  await field(page, "Message").fill("When is the regatta?");
  for (const text of ["Unconfirmed", "Ana, 2 Mar 2026", "<b>regatta</b>", "bears on the message"]) await shown(item(quotes, "the 12th"), text);
  await shown(item(quotes, "the 13th"), "waits in the inbox");
  assert.equal(await page.locator("main a[href^='#/memory'], main b").count(), 0);
  await wantAccessible(page);

  const chat = await tab("chat");
  await field(chat, "Message").fill("When is the regatta?");
  await button(chat, "Send").click();
  await chat.getByText(/\d steps?/).click();
  const trace = chat.locator(".trace");
  await shown(trace, "Ana, 2 Mar 2026");
  assert.doesNotMatch(await trace.innerHTML(), /#\/memory|strength/);

  await server.forget("The regatta is on the 12th.");
  for (const open of [page, chat]) await gone(open.getByText("the 12th").first());
  await link(item(quotes, "blue flag"), "Read the conversation").click();
  await shown(page.locator(".bubble[aria-current=true]"), "blue flag");
});

scenario("a transcript marks what assistants are not shown, and follows a delete", {}, async ({ server, tab }) => {
  await server.log("c", ["Café 🌉 first. The ferry runs at dawn. Ferns like shade. Zoë came too.", "Off the record: the old kayak in our garage leaks badly."]);
  await server.call("POST /v1/conversations/c/turns", { learn: false, turns: [{ role: "user", content: "Moss likes rain." }] });
  const [page, chat] = [await tab("conversations?id=c"), await tab("chat?conversation=c")];
  const bubble = (text) => page.locator(".bubble", { hasText: text });
  await shown(bubble("kayak"), "kept from assistants");
  await shown(bubble("Moss"), "Not quoted");
  await shown(chat, "Ferns like shade");

  await server.forget("The ferry runs at dawn", "?keep_turns=true");
  await shown(bubble("ferry"), "withheld from assistants");
  await server.forget("Ferns like shade");
  for (const open of [page, chat]) await shown(open, "Café 🌉 first. The ferry runs at dawn. Zoë came too.");
  assert.deepEqual(await page.locator("mark").allTextContents(), ["The ferry runs at dawn."]);
  await wantAccessible(page);
});

scenario("old turns are quoted once the owner agrees, for that user alone", {}, async ({ server, tab }) => {
  const oldExport = fileURLToPath(new URL("../../export/testdata/format-1", import.meta.url));
  for (const user of ["me", "ana"]) await server.cli("import", oldExport, "--user", user);
  const oldTurns = async (user) => (await server.call(`GET /v1/status?user=${user}`)).old_turns;
  const page = await tab("conversations?id=trip");
  await shown(page, "from an earlier version");
  await visit(page, "overview");
  const notice = page.getByRole("region", { name: "older conversations" });
  await shown(notice, "2 turns");
  await button(notice, "Yes, quote them").click();
  await gone(notice);
  assert.deepEqual([await oldTurns("me"), await oldTurns("ana")], [0, 2]);

  await visit(page, "settings");
  for (const name of ["Also quote turns from an earlier version", "Quote what was said"]) {
    await page.getByRole("checkbox", { name, checked: true }).click();
    await page.getByRole("checkbox", { name, checked: false }).waitFor();
  }
  await button(page, "Add a profile").click();
  await field(page.getByRole("dialog"), "Name").fill("chatty");
  await field(page.getByRole("dialog"), "Quote what was said").selectOption("true");
  await button(page.getByRole("dialog"), "Save").click();
  await shown(region(page, "Profiles"), "Quotes on");
  const { quotes, quote_old_turns: old, profiles } = await server.call("GET /v1/settings");
  assert.deepEqual([quotes, old, profiles], [false, false, { chatty: { quotes: true } }]);

  await visit(page, "overview");
  await button(notice, "Dismiss").click();
  await page.reload();
  await shown(page, "Active memories");
  assert.deepEqual([await notice.count(), await oldTurns("me")], [0, 2]);
  await field(page, "User").selectOption("ana");
  await page.locator("main.view-memories h1").waitFor();
  await visit(page, "overview");
  await button(notice, "Yes, quote them").click();
  await gone(notice);
  assert.deepEqual([await oldTurns("me"), await oldTurns("ana")], [2, 0]);
});
