// Starts code-server on loopback with the built .vsix installed, and Chromium to look at it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { test as base, expect } from "@playwright/test";

import { Workbench } from "./workbench";

const VSIX = `puz-${process.platform}-${process.arch}.vsix`;

/** Folders are left untrusted, as a folder that a student has just downloaded is. */
const USER_SETTINGS = {
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "editor.hover.above": false,
  "editor.minimap.enabled": false,
  "editor.fontFamily": "DejaVu Sans Mono",
  "files.autoSave": "afterDelay",
  "files.autoSaveDelay": 100,
};

interface CodeServer {
  address: string;
  scratch: string;
}

export const test = base.extend<{ workbench: Workbench }, { codeServer: CodeServer }>({
  launchOptions: async ({ launchOptions }, use) => {
    await use({
      ...launchOptions,
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
  },

  codeServer: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const scratch = fs.mkdtempSync(path.join(tmpdir(), "puz-vscode-"));
      const env = { PATH: process.env.PATH, HOME: scratch, EXTENSIONS_GALLERY: "{}" };
      const data = [
        "--user-data-dir",
        `${scratch}/data`,
        "--extensions-dir",
        `${scratch}/extensions`,
      ];
      fs.mkdirSync(`${scratch}/data/User`, { recursive: true });
      fs.writeFileSync(`${scratch}/data/User/settings.json`, JSON.stringify(USER_SETTINGS));
      execFileSync("code-server", [...data, "--install-extension", VSIX], { env });

      const local = ["--bind-addr", "127.0.0.1:0", "--auth", "none"];
      const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
      // In a process group of its own, so that its extension hosts can be ended with it.
      const server = spawn("code-server", [...data, ...local, ...quiet], { env, detached: true });
      const ended = once(server, "exit");
      let log = "";
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (text: Buffer) => (log += text.toString()));
      }
      try {
        const address = /http:\/\/127\.0\.0\.1:[1-9]\d*\//;
        await expect.poll(() => log).toMatch(address);
        await use({ address: address.exec(log)?.[0] ?? "", scratch });
      } finally {
        if (server.pid !== undefined) process.kill(-server.pid, "SIGKILL");
        await ended;
        fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
      }
    },
    { scope: "worker" },
  ],

  workbench: async ({ page, codeServer }, use) => {
    const folder = path.join(fs.mkdtempSync(`${codeServer.scratch}/`), "puzzles");
    fs.mkdirSync(folder);
    await use(new Workbench(page, codeServer.address, folder));
  },
});
