import * as vscode from "vscode";
import { showSigns } from "./gutter";
import { goToNextRefused, showList } from "./list";
import type { Place } from "./protocol";
import { Server } from "./server";
import { pickTargets, showStatus, toggle } from "./status";
import { Views } from "./views";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  const views = new Views(server);
  running = server;
  const commands: Record<string, (place?: Place | vscode.Uri) => unknown> = {
    "loopls.toggle": toggle,
    "loopls.pickTargets": () => pickTargets(server),
    "loopls.showStory": (place) => views.show("story", place),
    "loopls.showAssembly": (place) => views.show("assembly", place),
    "loopls.showIR": (place) => views.show("ir", place),
    "loopls.restart": () => server.restart(),
    "loopls.showLog": () => server.log.show(),
  };
  context.subscriptions.push(
    server,
    views,
    showSigns(context, server),
    showStatus(server),
    showList(context, server),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    vscode.commands.registerTextEditorCommand("loopls.nextRefused", (editor) => goToNextRefused(server, editor)),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => server.tellVisible(textEditor)),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("loopls.serverPath")) {
        await server.restart();
      }
    }),
  );
  await vscode.commands.executeCommand("setContext", "loopls.active", true);
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
