import * as vscode from "vscode";
import { showSigns } from "./gutter";
import { goToNextRefused, showList } from "./list";
import type { Place } from "./protocol";
import { Server } from "./server";
import { pickTargets, showStatus, toggle } from "./status";
import { withoutLinks } from "./text";
import { Views } from "./views";

type Command = (place?: Place | vscode.Uri) => unknown;

/** An error that leaves a command would raise a modal dialog, even for a cursor that is outside a loop. */
function reportingErrors(run: Command): Command {
  return async (place) => {
    try {
      await run(place);
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      void vscode.window.showWarningMessage(withoutLinks(message.charAt(0).toUpperCase() + message.slice(1)));
    }
  };
}

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  const views = new Views(server);
  running = server;
  const commands: Record<string, Command> = {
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
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, reportingErrors(run))),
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
