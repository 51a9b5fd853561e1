import js from "@eslint/js";
import ts from "typescript-eslint";

const globals = "process URL AbortController";

export default ts.config(
  { ignores: ["dist"] },
  js.configs.recommended,
  { files: ["src/**/*.ts"], extends: [ts.configs.recommendedTypeChecked], languageOptions: { parserOptions: { projectService: true } } },
  { files: ["**/*.js"], languageOptions: { globals: Object.fromEntries(globals.split(" ").map((name) => [name, "readonly"])) } },
);
