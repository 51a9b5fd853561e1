// Times the list with 1,000 and with 100,000 memories, in one run, and writes a
// screenshot of the larger graph.
import { Hyphel, launch, profile, visit } from "./harness.js";

const sizes = [1000, Number(process.argv[2] ?? 100_000)];
const rounds = 9;
const words = (list) => list.split(",");
const [given, family] = [words("Ana,Omar,Sarah,Tomas,Maya,Helena,Rui,Priya,Jonas,Mei,Kofi,Lucia"), words("Chen,Haddad,Brandt,Duarte,Costa,Okafor,Lindqvist,Novak,Tanaka,Silva")];
const [deeds, things] = [words("reviewed,asked about,paid for,repaired,lent me,wrote about"), words("the budget,a bicycle,the garden plan,the release notes,an old map,the lease")];
const cities = words("Lisbon,Oslo,Berlin,Porto,Ghent,Kyoto,Lima,Accra");

let seed = 1;
const pick = (list) => list[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) ** 2 * list.length)];

async function fill(size) {
  const server = await new Hyphel().start();
  let made = 0;
  const write = async () => {
    // This layer is not compared with its neighbours, which would only slow the filling.
    while (made++ < size) await server.remember(`${pick(given)} ${pick(family)} ${pick(deeds)} ${pick(things)} in ${pick(cities)}, item ${made}`, { layer: "conversations" });
  };
  await Promise.all(Array.from({ length: 32 }, write));
  while ((await server.call("GET /v1/status")).pending > 0) await new Promise((resume) => setTimeout(resume, 200));
  return server;
}

/** Milliseconds from navigation to the first rows, and to scroll through 500 more. */
async function measure(page) {
  await page.reload({ waitUntil: "commit" });
  return page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const rows = () => document.querySelectorAll(".memory").length;
    while (rows() === 0) await frame();
    const open = performance.now();
    while (rows() < 550) {
      window.scrollBy(0, 4000);
      await frame();
    }
    const scroll = performance.now() - open;
    window.scrollTo(0, 0);
    return { open, scroll };
  });
}

const servers = [];
const browser = await launch();
try {
  const [pages, times] = [[], sizes.map(() => [])];
  for (const size of sizes) servers.push(await fill(size));
  for (const server of servers) pages.push(await (await profile(browser, server)).tab());
  for (let round = 0; round < rounds; round++) for (const [i, page] of pages.entries()) times[i].push(await measure(page));
  for (const what of ["open", "scroll"]) {
    const [small, large] = times.map((list) => list.map((time) => time[what]).sort((a, b) => a - b)[rounds >> 1]);
    console.log(`${what}: ${small.toFixed(0)} ms with ${sizes[0]}, ${large.toFixed(0)} ms with ${sizes[1]}: ${(large / small).toFixed(2)} times`);
  }
  const began = performance.now();
  await visit(pages[1], "graph?show=memories");
  await pages[1].locator(".node").first().waitFor();
  console.log(`graph: ${await pages[1].locator(".node").count()} nodes in ${(performance.now() - began).toFixed(0)} ms with ${sizes[1]}`);
  await pages[1].screenshot({ path: "screenshots/large-graph.png" });
} finally {
  await Promise.all([browser.close(), ...servers.map((server) => server.stop())]);
}
