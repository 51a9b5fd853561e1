import js from "@eslint/js";
import ts from "typescript-eslint";

const globals = "process console fetch URL Buffer setTimeout performance document window requestAnimationFrame getComputedStyle location";

export default ts.config(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // Stored text is always text.
      "no-restricted-syntax": ["error", "JSXAttribute[name.name='dangerouslySetInnerHTML']", "MemberExpression[property.name=/^(inner|outer)HTML$/]"],
    },
  },
  { files: ["**/*.js"], languageOptions: { globals: Object.fromEntries(globals.split(" ").map((name) => [name, "readonly"])) } },
);
