import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["book/"] },
  js.configs.recommended,
  { files: ["*.js"], ignores: ["eslint.config.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
