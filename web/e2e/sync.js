import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { visit, wantAccessible } from "./harness.js";
import { button, field, item, scenario, shown, wantRows } from "./suite.js";

scenario("a folder is synced both ways, and a missing one asks first", { expected: /400/ }, async ({ server, tab }) => {
  await server.remember("Ferns like shade", { project: "garden" });
  const dir = join(server.env.HYPHEL_DATA, "..", "notes");
  const index = join(dir, "MEMORY.md");
  const page = await tab("settings");
  const card = page.getByRole("region", { name: "Markdown folder" });

  await field(card, "Folder").fill("notes");
  await button(card, "Sync").click();
  await shown(card, "must be a full path");
  await field(card, "Folder").fill(dir);
  await button(card, "Sync").click();
  await shown(card, "files written");
  assert.match(readFileSync(index, "utf8"), /- Ferns like shade/);

  appendFileSync(index, `- Moss likes rain\n- The token is ghp_${"aB3xY9".repeat(6)}\n`);
  await page.reload();
  await button(card, "Sync").click();
  await shown(card, "1 memory added");
  await shown(card, /MEMORY.md, line \d+: .*secret/);

  rmSync(dir, { recursive: true });
  await button(card, "Sync").click();
  await button(card, "Archive 2 memories").waitFor();
  await wantAccessible(page);
  await button(card, "Write them again").click();
  await shown(card, "files written");
  assert.match(readFileSync(index, "utf8"), /- Moss likes rain/);
  await visit(page, "memories");
  await wantRows(page, "Moss likes rain", "Ferns like shade");
});

scenario("a sync lists the lines that it removed or changed", {}, async ({ server, tab }) => {
  const [ferns, moss] = [await server.remember("Ferns like <b>shade</b>"), await server.remember("Moss likes rain")];
  const page = await tab("settings");
  const card = page.getByRole("region", { name: "Markdown folder" });
  await field(card, "Folder").fill(join(server.env.HYPHEL_DATA, "..", "notes"));
  await button(card, "Sync").click();
  await shown(card, "files written");

  await server.call(`PATCH /v1/memories/${ferns.id}`, { lifecycle: "archived" });
  await server.call(`PATCH /v1/memories/${moss.id}`, { content: "Moss likes mist" });
  await button(card, "Sync").click();
  await shown(card, /\d lines removed, \d lines changed/);
  await shown(item(card, "Ferns like <b>shade</b>"), "MEMORY.md, line 3: removed, since its memory is archived");
  await shown(item(card, "Moss likes rain"), "MEMORY.md, line 4: changed");
  await wantAccessible(page);
});
