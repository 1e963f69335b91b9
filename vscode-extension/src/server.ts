import * as fs from "node:fs";
import * as path from "node:path";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { LanguageClient, type Middleware, type Range, RevealOutputChannelOn, State } from "vscode-languageclient/node";
import { pick } from "./pick";
import { Previews } from "./preview";
import {
  type FileLoops,
  loopsNotification,
  type Place,
  pickRequest,
  previewRequest,
  visibleNotification,
} from "./protocol";

const sources = ["c", "cpp"].map((language) => ({ scheme: "file", language }));

/** In ms. Just after the cursor has moved, VS Code drops a menu that takes 500, and says that there are no actions. */
const menuPatience = 350;

export const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration("loopls");

/** Runs the language server, and keeps what it last said of each open file. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("loopls", { log: true });
  readonly files = new Map<string, FileLoops>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly previews = new Previews();
  private client: LanguageClient | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {}

  /** The running client. Commands let the error reach the user. */
  get connection(): LanguageClient {
    if (!this.client?.isRunning()) {
      throw new Error("The loopls server is not running. Run “loopls: Restart Server”.");
    }
    return this.client;
  }

  loopsOf(editor: vscode.TextEditor | undefined): FileLoops | undefined {
    return editor && this.files.get(editor.document.uri.toString());
  }

  /** Says which loops to answer first. */
  async tellVisible(editor: vscode.TextEditor | undefined): Promise<void> {
    const range = editor?.visibleRanges[0];
    if (range && this.client?.isRunning() && vscode.languages.match(sources, editor.document)) {
      const convert = this.client.code2ProtocolConverter;
      await this.client.sendNotification(visibleNotification, {
        textDocument: convert.asTextDocumentIdentifier(editor.document),
        range: convert.asRange(range),
      });
    }
  }

  async restart(): Promise<void> {
    await this.stop();
    const bundled = this.context.asAbsolutePath(`bin/loopls${process.platform === "win32" ? ".exe" : ""}`);
    const command = settings().get<string>("serverPath") || bundled;
    // A relative path would be looked for in the workspace, which must not choose a program.
    if (!path.isAbsolute(command) || !fs.existsSync(command)) {
      void reportMissing(command);
      return;
    }
    this.client = this.createClient(command);
    await this.client.start();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.dispose();
    }
  }

  dispose(): void {
    this.changed.dispose();
    this.previews.dispose();
    this.log.dispose();
  }

  private createClient(command: string): LanguageClient {
    const client = new LanguageClient(
      "loopls",
      { command, args: ["serve"] },
      {
        documentSelector: sources,
        initializationOptions: () => settings(),
        synchronize: { configurationSection: "loopls" },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: this.middleware(),
      },
    );
    client.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { loopls: true, looplsPreview: true, looplsPick: true };
      },
      initialize: () => {},
      getState: () => ({ kind: "static" }),
      clear: () => {},
    });
    client.onRequest(previewRequest, (preview) => this.previews.ask(preview));
    client.onRequest(pickRequest, pick);
    client.onNotification(loopsNotification, (file) => {
      const uri = vscode.Uri.parse(file.uri).toString();
      if (vscode.workspace.textDocuments.some((document) => document.uri.toString() === uri)) {
        this.files.set(uri, file);
        this.changed.fire();
      }
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) {
        this.files.clear();
        this.changed.fire();
      }
    });
    return client;
  }

  private middleware(): Middleware {
    return {
      didOpen: async (document, next) => {
        await next(document);
        await this.tellVisible(vscode.window.visibleTextEditors.find((editor) => editor.document === document));
      },
      didClose: (document, next) => {
        this.files.delete(document.uri.toString());
        this.changed.fire();
        return next(document);
      },
      executeCommand: (command, args, next) =>
        command === "loopls.story" ? vscode.commands.executeCommand("loopls.showStory", ...args) : next(command, args),
      provideCodeActions: async (document, range, context, token, next) => {
        const late = Symbol();
        const actions = await Promise.race([next(document, range, context, token), setTimeout(menuPatience, late)]);
        // An automatic request is answered at once, and offers to go on with the search.
        const automatic = { ...context, triggerKind: vscode.CodeActionTriggerKind.Automatic };
        return typeof actions === "symbol" ? next(document, range, automatic, token) : actions;
      },
      provideHover: async (document, position, token, next) => {
        const hover = await next(document, position, token);
        const loops = this.files.get(document.uri.toString())?.loops ?? [];
        const contains = (range?: Range) => this.client?.protocol2CodeConverter.asRange(range)?.contains(position);
        const loop = loops.find(({ range, header }) => contains(range) || contains(header));
        if (loop) {
          hover?.contents.push(
            viewLinks({ textDocument: { uri: document.uri.toString() }, position: loop.range.start }),
          );
        }
        return hover;
      },
    };
  }
}

export function placeOf(uri: vscode.Uri, { line, character }: vscode.Position): Place {
  return { textDocument: { uri: uri.toString() }, position: { line, character } };
}

// The links are a part of their own, so that the server's text, which quotes the source, is never trusted.
function viewLinks(place: Place): vscode.MarkdownString {
  const commands = { "loopls.showStory": "Explain", "loopls.showAssembly": "Assembly", "loopls.showIR": "IR" };
  const query = encodeURIComponent(JSON.stringify([place]));
  const links = Object.entries(commands).map(([command, label]) => `[${label}](<command:${command}?${query}>)`);
  const markdown = new vscode.MarkdownString(links.join(" · "));
  markdown.isTrusted = { enabledCommands: Object.keys(commands) };
  return markdown;
}

async function reportMissing(command: string): Promise<void> {
  const message = `The loopls server is not at ${command}. Set “loopls.serverPath” to its absolute path, or install the .vsix that “make package” builds.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "loopls.serverPath");
  }
}
