import js from "@eslint/js";
import globals from "globals";

// Run from the repository's root, since the page's scripts lie outside this folder.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["hsm-core/**/*.js"], languageOptions: { sourceType: "script" } },
  // The model knows nothing of the browser.
  { files: ["hsm-core/**/*.js"], ignores: ["**/model/*"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
