import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "build-*/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web/**"],
    rules: {
      "max-lines-per-function": ["error", 45],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A visitor's text must stay text.",
        })),
      ],
    },
  },
  { files: ["web/core/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  {
    files: ["web/client/**", "web/page/**", "web/tree/**"],
    languageOptions: { globals: globals.browser },
  },
  // The tests run in Node, and pass some of their functions to the browser.
  {
    files: ["tests/web/**", "docs/examples/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
