import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Hyphel, launch, profile, skip } from "./harness.js";

let browser;
before(async () => (browser = skip ? undefined : await launch()));
after(() => browser?.close());

/**
 * A test with a server and a browser profile of its own. It fails on any console
 * error but those that match `expected`: the browser logs each refused request.
 */
export function scenario(name, { command, env, expected, ...options }, body) {
  test(name, { skip }, async () => {
    const server = await new Hyphel(env).start(command);
    try {
      const { context, faults, tab } = await profile(browser, server, options);
      await body({ server, tab, context }).finally(() => context.close());
      assert.deepEqual(faults.filter((fault) => !expected?.test(fault)), []);
    } finally {
      await server.stop();
    }
  });
}

export const row = (page, text) => page.locator(".memory", { hasText: text });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const item = (within, text) => within.getByRole("listitem").filter({ hasText: text });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const field = (within, name) => within.getByLabel(name, { exact: true });
export const shown = (within, text) => within.getByText(text).first().waitFor();
export const gone = (locator) => locator.waitFor({ state: "detached" });

/** Waits until the list shows exactly these texts, in order. */
export function wantRows(page, ...texts) {
  return page.waitForFunction((want) => JSON.stringify([...document.querySelectorAll(".memory .content")].map((p) => p.textContent)) === want, JSON.stringify(texts));
}
