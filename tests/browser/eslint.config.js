import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(js.configs.recommended, typescript.configs.strictTypeChecked, {
  languageOptions: {
    parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname },
  },
  // tsc checks names, and knows the globals of browsers and of Node.
  rules: { "no-undef": "off" },
});
