import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { visit, wantAccessible } from "./harness.js";
import { button, gone, item, row, scenario, shown } from "./suite.js";

const stored = async (server) => (await server.call("GET /v1/status")).memories;

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new window.DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new window.File([text], name));
    return transfer;
  }, files);
  await page.locator(".drop-zone").dispatchEvent("drop", { dataTransfer });
}

scenario("dropped files get a dry run, a summary that outlasts the first steps, and an undo", {}, async ({ server, tab }) => {
  const page = await tab("memories");
  await drop(page, { "plants.md": "- Ferns like shade", "trips.csv": "content;date\nI was in Porto;2023-05-24\nI was in Oslo;01/02/2024" });
  await button(page, "Dry run").click();
  await shown(page, "nothing was stored");
  await shown(page, "trips.csv:3");
  await wantAccessible(page);
  assert.equal(await stored(server), 0);

  await page.getByLabel("01/02/2024 means").selectOption("dmy");
  await button(page, "Import").click();
  await row(page, "I was in Oslo").waitFor();
  await shown(page, "Imported.");
  assert.equal(await stored(server), 3);

  await button(page, "Undo the import").click();
  await shown(page, "The import was undone.");
  assert.equal(await stored(server), 0);
});

scenario("a folder is imported, listed and undone later, and a file that is no memory is refused", { expected: /400/ }, async ({ server, tab }) => {
  await server.remember("Ferns like shade");
  const page = await tab("settings");
  await page.locator("input[webkitdirectory]").setInputFiles(fileURLToPath(new URL("../../importer/testdata/notes", import.meta.url)));
  await button(page, "Import").click();
  await shown(page, "Read as Markdown.");
  await button(page, "Done").click();
  assert.equal((await server.call("GET /v1/memories?category=preference&tag=friend")).memories[0].source.document, "notes/people/Zoë Marsh.md");

  const past = page.getByText("Markdown: 4 memories");
  await button(page.getByLabel("Past imports"), "Undo").click();
  await button(page, "Undo the import").click();
  await gone(past);
  assert.equal(await stored(server), 1);

  await drop(page, { "photo.png": "\0\x01\x02\x03" });
  await button(page, "Import").click();
  await shown(page.getByRole("alert"), "no format that Hyphel reads");
});

scenario("a dry run shows the texts as they would be stored, and a chat keeps its title and speakers", {}, async ({ tab }) => {
  const page = await tab("settings");
  const markup = "<img src=x onerror=alert(1)>";
  await drop(page, {
    "MEMORY.md": `## NEVER\n- Run migrations against the live database\n## Tom\n- Allergic to peanuts\n## About me\n- Lives in Faro\n- Writes ${markup} for fun`,
    "result.json": JSON.stringify({ name: `Boats ${markup}`, type: "personal_chat", id: 1, messages: [{ type: "message", date: "2024-03-14T09:00:00", from: "Ola", text: "I sold the boat" }] }),
  });
  await button(page, "Dry run").click();
  const samples = page.getByLabel("A sample of the import");
  await shown(samples, "NEVER: Run migrations against the live database");
  await shown(item(samples, "Tom: Allergic to peanuts"), "About Tom · for user me · MEMORY.md:4");
  await shown(item(samples, "Lives in Faro"), "About the user");
  await shown(item(samples, "I sold the boat"), "A turn, said by Ola");
  await shown(samples, markup);
  await wantAccessible(page);

  await button(page, "Import").click();
  await button(page, "Done").click();
  await visit(page, "conversations");
  await page.getByRole("link", { name: `Boats ${markup}` }).click();
  await page.getByRole("heading", { name: `Boats ${markup}` }).waitFor();
  await shown(page.locator(".bubble"), "Ola");
  assert.equal(await page.locator("img[src=x]").count(), 0);
});
