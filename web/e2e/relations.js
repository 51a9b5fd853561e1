import assert from "node:assert/strict";
import { visit, wantAccessible } from "./harness.js";
import { button, field, gone, item, region, row, scenario, shown } from "./suite.js";

const node = (page, name) => page.locator(".picture").getByRole("button", { name, exact: true });
const branch = (page, words) => page.locator(".branch text", { hasText: words }).first().waitFor();

scenario("the graph opens on the owner, and its relations are added, corrected and removed there", { expected: /404/ }, async ({ server, tab }) => {
  await server.remember("My sister Leila lives in Graz");
  await server.remember("I used to work at Acme");
  await server.remember("My therapist is Mirela Novak", { sensitive: true });
  const page = await tab("graph");
  await node(page, "Me (person)").waitFor();
  await node(page, "Sensitive (person)").waitFor();
  await branch(page, "sister");
  assert.equal(await page.getByText("Mirela").count(), 0);
  assert.equal(await node(page, "Acme (org)").count(), 0);
  await page.getByLabel("Past relations").check();
  await branch(page, "was: works at");

  await node(page, "Leila (person)").press("Enter");
  await button(page, "Add a relation").click();
  await field(page, "Relation").fill("Works at");
  await field(page, "To").fill("<b>Siemens</b>");
  await wantAccessible(page);
  await button(page, "Save").click();
  await node(page, "<b>Siemens</b> (thing)").waitFor();

  await button(page, "Correct or remove: Leila lives in Graz").click();
  await field(page, "Relation").fill("born in");
  await button(page, "Save").click();
  await branch(page, "born in");
  await button(page, "Correct or remove: Leila born in Graz").click();
  await button(page, "Remove").click();
  await gone(node(page, "Graz (place)"));

  await visit(page, "entity?id=person:me");
  await shown(region(page, "Facts"), "Leila");
  await shown(region(page, "No longer so"), "Acme");
});

scenario("an entity is split and joined again, loses an alias, and is kept apart from a likeness", { expected: /404/ }, async ({ server, tab }) => {
  await server.remember("Anna plays the oboe");
  await server.remember("Anna keeps bees");
  await server.remember("Katherine Moyo rows on Sundays");
  await server.remember("Katharine Moyo repairs clocks");
  await server.call("PATCH /v1/entities/Anna", { aliases: ["Annie"] });
  const page = await tab("entity?id=person:anna");
  await button(item(region(page, "Other names"), "Annie"), "Remove").click();
  await gone(region(page, "Other names"));
  await button(page, "Split").click();
  await field(page, "Anna keeps bees").check();
  await button(page.getByRole("dialog"), "Split").click();
  await gone(row(page, "keeps bees"));
  await visit(page, "entity?id=person:anna.2");
  await button(page, "Undo the split").click();
  await row(page, "plays the oboe").waitFor();
  await row(page, "keeps bees").waitFor();

  await visit(page, "review");
  await button(item(region(page, "Possible duplicates"), "Katherine Moyo"), "Keep apart").click();
  await gone(region(page, "Possible duplicates"));
});
