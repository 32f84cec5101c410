import js from "@eslint/js";
import globals from "globals";

// Run from the repository's root, since the page's scripts lie outside this folder.
const pageScripts = ["hsm-core/**/*.js", "hsm-live/**/*.js"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: pageScripts, languageOptions: { sourceType: "script" } },
  // The model knows nothing of the browser.
  { files: pageScripts, ignores: ["**/model/*"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
