import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { visit, wantAccessible } from "./harness.js";
import { button, field, gone, row, scenario, shown } from "./suite.js";

const removed = (page) => page.getByRole("group", { name: "removed from conversations" });
const withheld = (page) => page.getByRole("group", { name: "withheld from assistants" });
const said = async (server) => (await server.call("GET /v1/conversations/c/turns")).turns.map((turn) => turn.content);

async function confirm(page) {
  await button(page, "Delete for good").click();
  await gone(page.getByRole("dialog"));
}

scenario("a delete shows what goes, and can keep the text or take the whole turn", { expected: /404/ }, async ({ server, tab }) => {
  const facts = ["Ferns like shade.", "The ferry runs at dawn.", "The kayak is red.", "The boiler is new."];
  const turns = await server.log("c", facts.map((fact, i) => `${fact} Room ${i} is cold.`));
  for (const [i, fact] of facts.entries()) await server.remember(fact, { source: { conversation: "c", turn: turns[i].id }, sensitive: i === 2 });
  const page = await tab();

  await button(row(page, "Ferns"), "Delete").click();
  await shown(removed(page), /^Ferns like shade.$/);
  await wantAccessible(page);
  assert.equal((await said(server))[0], turns[0].content);
  await confirm(page);

  await button(row(page, "ferry"), "Delete").click();
  await field(page, "Keep the conversations' text").check();
  await shown(withheld(page), facts[1]);
  assert.equal(await removed(page).count(), 0);
  await confirm(page);

  await button(row(page, "kayak"), "Delete").click();
  await button(removed(page), "Show sensitive text").click();
  await field(page, "Keep the conversations' text").check();
  await field(page, "Delete all of the turn that it came from").check();
  await shown(removed(page), "Room 2 is cold");
  await confirm(page);

  await visit(page, "chat");
  await field(page, "Message").fill("/memory forget boiler");
  await button(page, "Send").click();
  await button(page, "Yes, but keep the turns").click();
  await shown(page, "Deleted for good");
  assert.deepEqual(await said(server), ["Room 0 is cold.", turns[1].content, turns[3].content]);
});

scenario("deleting several takes a sentence that they share, and tells of a folder that is left behind", {}, async ({ server, tab }) => {
  await server.log("c", ["I live in Ghent. It rained.", "Ana owns a kayak and Rui keeps bees."]);
  await server.call("POST /v1/maintenance/extract", {});
  for (const fact of ["I live in Ghent", "Ana owns a kayak", "Rui keeps bees"]) await server.remember(fact);
  const dir = join(server.env.HYPHEL_DATA, "..", "notes");
  await server.call("POST /v1/sync", { dir });
  rmSync(dir, { recursive: true });
  const page = await tab();
  await row(page, "Ghent").getByRole("checkbox").check();
  await button(page, "Select all 3 shown").click();
  await button(page.getByRole("group", { name: "Selected memories" }), "Delete").click();
  await shown(removed(page), "I live in Ghent.");
  await shown(withheld(page), "Ana owns a kayak and Rui keeps bees.");
  await shown(page.getByRole("dialog"), dir);
  await confirm(page);
  await shown(page.locator(".toast"), `${dir} still lists some: it is not there`);
  assert.deepEqual(await said(server), ["It rained."]);
});

scenario("a change is shown in the inbox, and deleting a successor offers to restore the old fact", {}, async ({ server, tab }) => {
  await server.remember("I live in Porto", { said_at: "2026-01-05T10:00:00Z" });
  await server.remember("I moved to Oslo", { said_at: "2026-02-05T10:00:00Z" });
  await server.log("c", ["I live in Lima"]);
  await server.call("POST /v1/maintenance/extract", {});
  await shown(await tab("review"), "Seems to change: I moved to Oslo");
  const page = await tab();
  await button(row(page, "Oslo"), "Delete").click();
  await field(page, "Restore what it replaced").check();
  await shown(page.getByRole("dialog"), "I live in Porto");
  await confirm(page);
  await row(page, "Porto").waitFor();
});
