import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { Builder, type WebDriver } from "selenium-webdriver";

/** Turns off what Firefox would fetch by itself, beyond what geckodriver turns off. */
const quietFirefox = {
  "app.normandy.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/** Without this variable, a released Firefox ignores services.settings.server. */
const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };

const browsers = {
  Firefox: {
    driver: process.env.OVERWORLD_GECKODRIVER ?? "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { args: ["-headless"], prefs: quietFirefox },
    },
  },
  // MiniBrowser needs a display.
  WebKitGTK: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** A proxy that forwards nothing, so that a browser reaches no host but the test's own server. */
function deadEnd(refused: string[]): Server {
  return createServer((request, response) => {
    refused.push(request.url ?? "");
    response.writeHead(403).end();
  }).on("connect", (request, socket) => {
    refused.push(request.url ?? "");
    socket.destroy();
  });
}

/** Runs a WebDriver server for as long as `use` does. */
async function withDriver(program: string, use: (url: string) => Promise<void>): Promise<void> {
  // WebKitWebDriver cannot choose a port and say which.
  const placeholder = createServer();
  const port = await listen(placeholder);
  await once(placeholder.close(), "close");
  const child = spawn(program, ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore", env });
  await once(child, "spawn");
  try {
    const url = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${url}/status`)).toPass({ timeout: 30_000 });
    await use(url);
  } finally {
    child.kill();
  }
}

/** Runs a browser for as long as `use` does. Returns what it has asked of other hosts, all of which was refused. */
export async function withBrowser(
  name: keyof typeof browsers,
  use: (browser: WebDriver) => Promise<void>,
): Promise<string[]> {
  const { driver, capabilities } = browsers[name];
  const refused: string[] = [];
  const outside = deadEnd(refused);
  const address = `127.0.0.1:${await listen(outside)}`;
  const proxy = { proxyType: "manual", httpProxy: address, sslProxy: address, noProxy: ["127.0.0.1"] };
  await withDriver(driver, async (url) => {
    const builder = new Builder().disableEnvironmentOverrides().usingServer(url);
    const browser = await builder.withCapabilities({ ...capabilities, proxy }).build();
    await use(browser).finally(() => browser.quit());
  }).finally(() => outside.close());
  return refused;
}
