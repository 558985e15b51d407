import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  // tsc checks names, and knows the globals of browsers and of Node.
  { languageOptions: { parserOptions: { projectService: true } }, rules: { "no-undef": "off" } },
);
