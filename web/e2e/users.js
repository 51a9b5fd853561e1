import assert from "node:assert/strict";
import { visit, wantAccessible } from "./harness.js";
import { button, field, gone, scenario, shown, wantRows } from "./suite.js";

scenario("the owner switches users, and makes and revokes a token", { expected: /401/ }, async ({ server, tab, context }) => {
  await server.remember("Ferns like shade");
  await server.remember("Ana keeps bees", { user: "ana & co" });
  const page = await tab();
  await field(page, "User").selectOption("ana & co");
  await wantRows(page, "Ana keeps bees");
  await button(page, "Add a memory").click();
  await page.keyboard.type("Ana owns a kayak");
  await page.keyboard.press("Control+Enter");
  await wantRows(page, "Ana owns a kayak", "Ana keeps bees");
  await field(page, "User").selectOption("me");
  await wantRows(page, "Ferns like shade");

  await visit(page, "settings");
  await button(page, "Make a token").click();
  const dialog = page.getByRole("dialog");
  await field(dialog, "Role").selectOption("owner");
  await field(dialog, "For the user").fill("ana & co");
  await button(dialog, "Save").click();
  const token = await dialog.locator("code").textContent();
  await wantAccessible(page);
  await page.keyboard.press("Escape");

  const theirs = await (await context.browser().newContext()).newPage();
  await theirs.goto(`${server.url}/#token=${token}`);
  await wantRows(theirs, "Ana owns a kayak", "Ana keeps bees");
  assert.equal(await field(theirs, "User").count(), 0);
  await button(page, "Revoke").click();
  await button(dialog, "Revoke").click();
  await gone(page.getByText("Owner for ana & co"));
  await shown(theirs, "Sign in to Hyphel");
  await theirs.context().close();
});
