import { defineConfig } from "@playwright/test";

// The limits are for a very busy machine. Nothing waits longer than its condition takes.
const PATIENCE = 120_000;

export default defineConfig({
  testDir: "test",
  workers: 1,
  reporter: "list",
  // The workbench has races of its own. A test that needed its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 3 * PATIENCE,
  expect: { timeout: PATIENCE, toPass: { timeout: PATIENCE } },
  use: { viewport: { width: 1100, height: 640 }, screenshot: "on", actionTimeout: PATIENCE },
});
