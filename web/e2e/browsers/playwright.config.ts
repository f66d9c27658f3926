import { defineConfig } from "@playwright/test";

// Playwright only runs these tests. It cannot drive Debian's browsers, so they are driven by WebDriver.
export default defineConfig({
  testMatch: "journeys.ts",
  globalSetup: "../build.ts",
  outputDir: "../../test-results/browsers",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: "list",
});
