import { defineConfig } from "@playwright/test";

// The limits are for a very busy machine. Nothing waits longer than its condition takes.
export default defineConfig({
  testDir: "test",
  workers: 1,
  reporter: "list",
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: { viewport: { width: 1100, height: 640 }, screenshot: "on" },
});
