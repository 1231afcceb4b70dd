// JupyterLab, started by `pyglass lab` in a scratch folder, and driven in Chromium.
//
//   const lab = await Lab.start();
//   await lab.run(notebookOf(["%layout [1, 2]"]));
//   await lab.setTheme("Dark");
//   await lab.output(0).screenshot({ path: "list.png" });
//   await lab.stop();

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { findChromium } from "./environment.ts";

const PATIENCE_MS = 120_000;

/** Cells stay in the page when scrolled away, and nothing pops up over them. */
const SETTINGS = {
  "notebook-extension/tracker": { windowingMode: "none" },
  "apputils-extension/notification": { fetchNews: "false", checkForUpdates: false },
};

export class Lab {
  private notebooks = 0;

  private constructor(
    readonly folder: string,
    readonly url: URL,
    readonly page: Page,
    private readonly server: ChildProcess,
    private readonly browser: Browser,
  ) {}

  static async start() {
    const folder = mkdtempSync(join(tmpdir(), "pyglass-lab-"));
    const { server, url } = await startServer(folder);
    try {
      const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
      });
      const page = await browser.newPage({ viewport: { width: 1200, height: 2000 } });
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("dialog", (dialog) => dialog.accept());
      return new Lab(folder, url, page, server, browser);
    } catch (error) {
      server.kill();
      throw error;
    }
  }

  /** Opens a notebook as it was saved. JupyterLab does not trust its outputs. */
  async open(notebook: object) {
    const name = `notebook-${++this.notebooks}.ipynb`;
    writeFileSync(join(this.folder, name), JSON.stringify(notebook));
    await this.page.goto(new URL(`/lab/tree/${name}${this.url.search}&reset`, this.url).href);
    await this.page.waitForFunction(
      `window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"`,
    );
    await this.page.evaluate("window.jupyterapp.shell.collapseLeft()");
  }

  /** Opens a notebook and runs its cells. As for a user, that stops at the first error. */
  async run(notebook: object) {
    await this.open(notebook);
    await this.command("notebook:run-all-cells");
  }

  /** `index` counts Markdown cells too. */
  async runCell(index: number) {
    await this.page.evaluate(`window.jupyterapp.shell.currentWidget.content.activeCellIndex = ${index}`);
    await this.command("notebook:run-cell");
  }

  /** Runs one of JupyterLab's commands, and waits for it to finish. */
  async command(id: string, args: object = {}) {
    await this.page.evaluate(
      `window.jupyterapp.commands.execute("${id}", ${JSON.stringify(args)}).then(() => {})`,
    );
  }

  async setTheme(theme: "Light" | "Dark") {
    await this.command("apputils:change-theme", { theme: `JupyterLab ${theme}` });
    await this.page.waitForSelector(`body[data-jp-theme-name="JupyterLab ${theme}"]`, { state: "attached" });
    await this.page.waitForSelector("#jupyterlab-splash", { state: "detached" });
  }

  /** A code cell with its output. Markdown cells are not counted. */
  cell(index: number) {
    return this.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell").nth(index);
  }

  output(index: number) {
    return this.cell(index).locator(".jp-OutputArea");
  }

  async stop() {
    await this.browser.close();
    this.server.kill();
    await once(this.server, "exit");
    rmSync(this.folder, { recursive: true, force: true });
  }
}

async function startServer(folder: string) {
  const settings = join(folder, ".settings");
  for (const [plugin, values] of Object.entries(SETTINGS)) {
    const file = join(settings, "@jupyterlab", `${plugin}.jupyterlab-settings`);
    mkdirSync(join(file, ".."), { recursive: true });
    writeFileSync(file, JSON.stringify(values));
  }
  const options = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--LabApp.extension_manager=readonly",
  ];
  const server = spawn(process.execPath, [resolve("dist/cli.js"), "lab", ...options], {
    cwd: folder,
    env: {
      ...process.env,
      JUPYTERLAB_SETTINGS_DIR: settings,
      JUPYTERLAB_WORKSPACES_DIR: join(folder, ".workspaces"),
    },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  const url = await new Promise<URL>((found, fail) => {
    server.on("exit", () => fail(new Error(`JupyterLab did not start:\n${log}`)));
    server.stderr.on("data", (chunk) => {
      log += chunk;
      const address = /http:\/\/127\.0\.0\.1:[1-9]\d*\/lab\?token=\w+\s/.exec(log);
      if (address) found(new URL(address[0]));
    });
  });
  return { server, url };
}
