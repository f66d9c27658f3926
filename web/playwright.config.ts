import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** OVERWORLD_CHROMIUM, else a Chromium on PATH, else Playwright's own download. */
function findChromium(): string | undefined {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => names.map((n) => join(dir, n)));
  return process.env.OVERWORLD_CHROMIUM ?? onPath.find(existsSync);
}

/** Chromium reads only the last --disable-features, so this repeats the relevant part of Playwright's own list. */
const disabledFeatures = [
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter",
  "HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning,OptimizationHints",
  "AvoidCorsURLLoaderRestartOnRedirect,NetworkTimeServiceQuerying",
  // Even when headless, each window would start renderers for the browser's own toolbar, and a spare one.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton",
  "PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
];

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/build.ts",
  // Tests mostly wait for walks. Pages are painted in software, so more at once would starve each other.
  workers: 2,
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    { name: "tests" },
    { name: "screenshot", testMatch: "screenshot*.ts", workers: 1 },
    { name: "bench", testMatch: "*.bench.ts", workers: 1 },
  ],
  use: {
    viewport: { width: 800, height: 520 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        `--disable-features=${disabledFeatures.join()}`,
        "--disable-gpu",
        "--enable-unsafe-swiftshader",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
