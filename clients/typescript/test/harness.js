import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const binary = process.env.HYPHEL_BINARY;
if (!binary) throw new Error("set HYPHEL_BINARY to a built hyphel, or run: make test-clients");

/** Points this process at a new data directory, whose server is stopped when the test ends. */
export function home(t) {
  const dir = mkdtempSync(join(tmpdir(), "hyphel-"));
  const data = join(dir, "data");
  for (const name of Object.keys(process.env).filter((name) => name.startsWith("HYPHEL_"))) delete process.env[name];
  Object.assign(process.env, { HYPHEL_BINARY: binary, HYPHEL_DATA: data, HYPHEL_MODELS: dir, HYPHEL_OFFLINE: "true", HYPHEL_ADDR: "127.0.0.1:0", HYPHEL_IDLE: "2m" });
  const run = (...args) => execFileSync(binary, [...args, "--data", data], { encoding: "utf8", stdio: "pipe" }).trim();
  t.after(() => {
    run("stop");
    rmSync(dir, { recursive: true });
  });
  return { dir, data, run, url: () => JSON.parse(readFileSync(join(data, "server.json"), "utf8")).url };
}
