// Builds the panel into dist, which the Go binary embeds.
import { copyFile, mkdir, rm } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await Promise.all(["index.html", "icon.svg"].map((name) => copyFile(`src/${name}`, `dist/${name}`)));
await build({
  entryPoints: { panel: "src/main.tsx" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  banner: { js: "/*! Includes Preact (MIT, Jason Miller) and d3-force with its parts (ISC, Mike Bostock). */" },
});
