// A real binary and a real Chromium, for the tests and the benchmark.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import axe from "axe-core";
import { chromium } from "playwright-core";

const places = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)));
const executablePath = process.env.CHROMIUM ?? [...places, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"].find(existsSync);
if (!executablePath && process.env.CI === "true") throw new Error("Chromium is not installed");

export const launch = () => chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"] });

const scratch = mkdtempSync(join(tmpdir(), "hyphel-e2e-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

let built = process.env.HYPHEL_BINARY;
function binary() {
  if (!built) {
    built = join(scratch, "hyphel.exe");
    execFileSync("go", ["build", "-o", built, "./cmd/hyphel"], { cwd: fileURLToPath(new URL("../..", import.meta.url)), env: { ...process.env, CGO_ENABLED: "0" } });
  }
  return built;
}

export class Hyphel {
  /** With the reader's and the judge's models and no other, unless env says otherwise. */
  constructor(env = {}) {
    const dir = mkdtempSync(join(scratch, "run-"));
    const outside = Object.entries(process.env).filter(([name]) => !name.startsWith("HYPHEL_"));
    this.env = { ...Object.fromEntries(outside), HYPHEL_DATA: join(dir, "data"), HYPHEL_MODELS: process.env.HYPHEL_MODELS ?? "", HYPHEL_EMBED_MODEL: "none", HYPHEL_RERANK_MODEL: "none", HYPHEL_ADDR: "127.0.0.1:0", TZ: "UTC", ...env };
  }

  /** Serves, and reads the link that is printed. Started again, it takes the same port. */
  async start(command = "serve") {
    this.process = spawn(binary(), [command], { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    for await (const line of createInterface(this.process.stdout)) {
      const match = /(http:\/\/(\S+?))\/#token=(\S+)/.exec(line);
      if (match) {
        [this.link, this.url, this.env.HYPHEL_ADDR, this.token] = match;
        return this;
      }
    }
    throw new Error(`hyphel ${command} printed no link`);
  }

  async stop() {
    if (this.process.exitCode !== null) return;
    this.process.kill();
    await once(this.process, "exit");
  }

  async cli(...args) {
    return (await promisify(execFile)(binary(), args, { env: this.env })).stdout;
  }

  async call(route, body) {
    const [method, path] = route.split(" ");
    const response = await fetch(this.url + path, { method, body: body && JSON.stringify(body), headers: { Authorization: `Bearer ${this.token}` } });
    const answer = await response.json();
    assert.ok(response.ok, `${route}: ${JSON.stringify(answer)}`);
    return answer;
  }

  remember(content, fields) {
    return this.call("POST /v1/memories", { content, ...fields });
  }

  /** Logs what a user said, and returns the turns. */
  async log(conversation, texts, fields) {
    return (await this.call(`POST /v1/conversations/${conversation}/turns`, { turns: texts.map((content) => ({ role: "user", content, ...fields })) })).turns;
  }

  /** Stores a memory and deletes it, which reaches the turns that state it. */
  async forget(content, query = "") {
    return this.call(`DELETE /v1/memories/${(await this.remember(content)).id}${query}`);
  }
}

/** Fetches the reader's and the judge's models if need be, and returns why one cannot be had, or false. */
async function whyNoModels() {
  const server = await new Hyphel().start();
  try {
    for (;;) {
      const { reader, judge } = await server.call("GET /v1/status");
      const error = reader.error ?? judge.error;
      if (reader.state === "ready" && judge.state === "ready") return false;
      if (error && process.env.CI === "true") throw new Error(error);
      if (error) return `a model is missing: ${error}`;
      await delay(100);
    }
  } finally {
    await server.stop();
  }
}

/** Why the tests cannot run here, or false. */
export const skip = executablePath ? await whyNoModels() : "Chromium was not found on the PATH, and CHROMIUM is not set";

/** A browser profile that records all that a clean page would not do, in faults. */
export async function profile(browser, server, options) {
  const context = await browser.newContext({ locale: "en-GB", viewport: { width: 1280, height: 820 }, ...options });
  const faults = [];
  context.setDefaultTimeout(20_000);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on("request", (request) => request.url().includes(server.url) || faults.push(`a request to ${request.url()}`));
  const tab = async (view = "", link = server.link) => {
    const page = await context.newPage();
    await page.goto(link);
    await page.getByText("Live", { exact: true }).waitFor();
    if (view) await visit(page, view);
    return page;
  };
  return { context, faults, tab };
}

export async function visit(page, view) {
  await page.evaluate((hash) => (location.hash = hash), `#/${view}`);
  await page.locator(`main.view-${view.split("?")[0]} h1`).waitFor();
}

export async function wantAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => `${page.url()}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
}

/** Each view of the demo, with a text that shows that it has loaded, and what to do there first. */
export const tour = [
  ["memories", "grilled sardines"],
  ["memory?id=i-now-work-at-borel-labs", "Automatic:"],
  ["graph", /^Borel Labs$/],
  ["graph?show=memories", /^Atlas$/],
  ["entity?id=person:sarah_chen", "Works at"],
  ["chat", "grilled sardines", ["Remember that Omar Haddad is learning to sail", "My brother Nuno lives in Faro."]],
  ["interview", "Daily rhythm"],
  ["interview?session=goals", "Question 2"],
  ["review", "Keep both"],
  ["playground", "Identity:", ["What should I bring when I visit Maya?"]],
  ["overview", "run_tests"],
  ["conversations", "Which herbs"],
  ["conversations?id=dinner-ideas", "chestnut"],
  ["settings", "Writer model"],
];

export async function stopAt(page, [view, text, messages = []]) {
  await visit(page, view);
  await page.getByText(text).first().waitFor();
  for (const message of messages) {
    await page.getByLabel("Message", { exact: true }).fill(message);
    if (view === "chat") await page.getByRole("button", { name: "Send" }).click();
    await page.locator(view === "chat" ? ".bubble:last-child .trace, .bubble:has(+ .choices) .trace" : ".bars").first().waitFor();
  }
}
