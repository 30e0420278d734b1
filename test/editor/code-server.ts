import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

const SETTINGS = {
  "files.autoSave": "off",
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "typescript.disableAutomaticTypeAcquisition": true,
  "telemetry.telemetryLevel": "off",
  "extensions.autoUpdate": false,
  "extensions.autoCheckUpdates": false,
  "editor.minimap.enabled": false,
};

const SERVER_FLAGS = `--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check
  --disable-workspace-trust --disable-proxy --disable-getting-started-override --ignore-last-opened`;

const BROWSER_FLAGS = `--disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync`;

/** code-server is VS Code's workbench and extension host in a browser, for machines that cannot download VS Code. */
export async function startCodeServer(prefix, home, vsix) {
  mkdirSync(join(home, "data/User"), { recursive: true });
  writeFileSync(join(home, "data/User/settings.json"), JSON.stringify(SETTINGS));
  const node = join(prefix, "bin/node");
  const entry = join(prefix, "share/code-server/out/node/entry.js");
  const args = [
    entry,
    "--config",
    join(home, "config.yaml"),
    "--user-data-dir",
    join(home, "data"),
    "--extensions-dir",
    join(home, "extensions"),
  ];
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    XDG_CACHE_HOME: home,
  };
  execFileSync(node, [...args, "--install-extension", vsix], { env });

  const server = spawn(node, [...args, ...SERVER_FLAGS.split(/\s+/)], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => process.kill(-server.pid, "SIGKILL"));
  const host = await new Promise((resolve, reject) => {
    server.on("exit", (code) => reject(new Error(`code-server exited with ${code}`)));
    server.stdout.on("data", (data) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec(String(data));
      if (address) resolve(address[1]);
    });
  });

  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      ...BROWSER_FLAGS.split(/\s+/),
      "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
    ],
  });
  const page = await browser.newPage({
    viewport: { width: 1400, height: 760 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  return {
    page,
    close: () => browser.close(),
    /** Each entry of `paths` names a file that the workbench is to open or load. */
    visit(folder, paths) {
      const remote = Object.entries(paths).map(([key, path]) => [
        key,
        `vscode-remote://${host}${path}`,
      ]);
      const query = new URLSearchParams({
        folder,
        payload: JSON.stringify([["skipWelcome", "true"], ...remote]),
      });
      return page.goto(`http://${host}/?${query}`);
    },
  };
}
