import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as readline from "node:readline";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const repository = path.resolve(__dirname, "../..");

const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "editor.autoClosingBrackets": "never",
  "editor.quickSuggestions": { other: "off" },
  // A short file that scrolls can hide the light bulb under its function's heading.
  "editor.scrollBeyondLastLine": false,
  "files.autoSave": "off",
  "git.enabled": false,
};

export interface Options {
  /** A folder of the repository, or any other, which is copied to be the workspace. */
  folder: string;
  file: string;
  settings?: Record<string, unknown>;
  scale?: number;
}

/** VS Code's real workbench with the packaged extension, in a scratch home, seen through Chromium. */
export class Workbench {
  page!: Page;
  private readonly home = fs.mkdtempSync(path.join(os.tmpdir(), "loopls-vscode-"));
  workspace = "";
  private env = process.env;
  private server: ChildProcess | undefined;
  private browser: Browser | undefined;

  async open({ folder, file, settings, scale }: Options): Promise<void> {
    const workspace = path.join(this.home, path.basename(folder));
    this.workspace = workspace;
    fs.cpSync(path.resolve(repository, folder), workspace, { recursive: true });
    this.setMachineSettings({});
    fs.writeFileSync(this.settingsFile("User"), JSON.stringify({ ...quietSettings, ...settings }));
    const host = await this.startServer();
    this.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 860 }, deviceScaleFactor: scale ?? 1 });
    this.page.setDefaultTimeout(120_000);
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${workspace}/${file}`]]);
    await this.page.goto(`http://${host}/?${new URLSearchParams({ folder: workspace, payload })}`);
  }

  private async startServer(): Promise<string> {
    const folders = ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [
      `XDG_${kind}_HOME`,
      path.join(this.home, kind),
    ]);
    const env = { ...process.env, ...Object.fromEntries(folders), EXTENSIONS_GALLERY: "{}" };
    this.env = env;
    execFileSync("code-server", ["--install-extension", path.join(repository, "dist/loopls.vsix")], { env });
    const disabled = ["telemetry", "update-check", "proxy", "workspace-trust"].map((what) => `--disable-${what}`);
    const server = spawn("code-server", ["--bind-addr=127.0.0.1:0", "--auth=none", ...disabled], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.server = server;
    for await (const line of readline.createInterface(server.stdout)) {
      const host = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
      if (host) {
        server.stdout.resume();
        return host;
      }
    }
    throw new Error("code-server ended before it listened");
  }

  async close(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Waits until an element with this text is drawn. */
  async sees(selector: string, text: RegExp): Promise<Locator> {
    const found = this.page.locator(selector).filter({ hasText: text, visible: true }).first();
    await found.waitFor().catch(async () => {
      const drawn = await this.page.locator(selector).allInnerTexts();
      throw new Error(`no ${selector} shows ${text}; they show ${JSON.stringify(drawn)}`);
    });
    return found;
  }

  lens(text: RegExp): Promise<Locator> {
    return this.sees(".codelens-decoration a", text);
  }

  /** Chooses from the open picker. */
  async pick(label: string): Promise<void> {
    await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first().click();
  }

  async run(command: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.pick(command);
  }

  /** Types the whole path, since a search can miss a file that is new. */
  async openFile(file: string): Promise<void> {
    const name = path.basename(file);
    await this.page.keyboard.press("Control+p");
    await this.page.locator(".quick-input-box input").fill(path.join(this.workspace, file));
    await this.pick(name);
    await this.sees(".editor-group-container.active .tab.active", new RegExp(name));
  }

  /** Runs a command in the workspace, with the editor's cache folder and the built loopls on PATH. */
  shell(command: string): void {
    const env = { ...this.env, PATH: `${path.join(repository, "bin")}:${this.env.PATH}` };
    execFileSync("sh", ["-c", command], { cwd: this.workspace, env });
  }

  /** Returns the texts of those elements that do not fit their boxes. */
  cutOff(selector: string): Promise<(string | null)[]> {
    return this.page
      .locator(selector)
      .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent));
  }

  /** Opens the light bulb's menu. */
  async showActions(line: number, column: number): Promise<void> {
    await this.goTo(line, column);
    await this.page.keyboard.press("Control+.");
    // On an overloaded machine, the request that follows the cursor's move can still cancel the menu's own.
    const answer = await this.sees(".action-widget .action, .monaco-editor-overlaymessage", /\S/);
    if (/No code actions/.test(await answer.innerText())) {
      await this.page.keyboard.press("Control+.");
    }
  }

  async showLoops(): Promise<void> {
    await this.page.locator(".activitybar").getByRole("tab", { name: "Loops" }).click();
  }

  /** Changes the settings that only the user can, as an edit to their file does. */
  setMachineSettings(settings: Record<string, unknown>): void {
    fs.writeFileSync(this.settingsFile("Machine"), JSON.stringify(settings));
  }

  private settingsFile(scope: "User" | "Machine"): string {
    const folder = path.join(this.home, "DATA/code-server", scope);
    fs.mkdirSync(folder, { recursive: true });
    return path.join(folder, "settings.json");
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.sees(".quick-input-list", new RegExp(`line ${line}\\b`));
    await this.page.keyboard.press("Enter");
    await this.sees(".statusbar-item", new RegExp(`Ln ${line}, Col`));
  }

  async replaceLine(line: number, text: string): Promise<void> {
    await this.goTo(line, 1);
    await this.page.keyboard.press("Shift+End");
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.insertText(text);
  }
}
