import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { home } from "./harness.js";

const root = fileURLToPath(new URL("..", import.meta.url));

const program = `
import { Hyphel, type Memory } from "hyphel";

declare const console: { log(text: unknown): void };

const client = new Hyphel();
const events = await client.events();
const written = await client.remember("The oboe is in the attic");
if (!("proposal" in written)) console.log((written satisfies Memory).source.kind);
events.close();
// @ts-expect-error: there is no such layer
export const wrong = () => client.remember("A note", { layer: "nowhere" });
`;

test("the packed client installs, checks types and runs outside the checkout", (t) => {
  const { dir } = home(t);
  const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" }).trim();
  const packed = run(root, "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", dir);
  writeFileSync(join(dir, "package.json"), '{"type": "module"}');
  writeFileSync(join(dir, "main.ts"), program);
  run(dir, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${packed}`);
  run(dir, process.execPath, join(root, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--lib", "es2023", "main.ts");
  assert.equal(run(dir, process.execPath, "main.js"), "agent");
});
