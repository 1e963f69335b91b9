import * as vscode from "vscode";
import { targetsRequest } from "./protocol";
import { type Server, settings } from "./server";

/** Shows the active file's compiler and target. A click picks other targets. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "loopls";
  const draw = (): void => {
    const status = server.loopsOf(vscode.window.activeTextEditor)?.status;
    if (!status) {
      item.hide();
      return;
    }
    const icon = status.busy ? "sync~spin" : status.failed ? "error" : "chip";
    item.text = `$(${icon}) ${status.text}`;
    item.tooltip = status.detail;
    item.command = settings().get("enabled") ? "loopls.pickTargets" : "loopls.toggle";
    item.show();
  };
  return vscode.Disposable.from(item, server.onDidChange(draw), vscode.window.onDidChangeActiveTextEditor(draw));
}

export async function pickTargets(server: Server): Promise<void> {
  const configured = settings().get<string[]>("targets", []);
  const chosen = configured.length > 0 ? configured : ["default"];
  const items = (await server.connection.sendRequest(targetsRequest)).map(({ name, label, description }) => ({
    name,
    label: chosen.includes(name) ? `${label} $(check)` : label,
    description: `${name} · ${description}`,
  }));
  const several = { name: "", label: "Several, side by side…", description: "" };
  const options = { title: "Compile for", matchOnDescription: true };
  const one = await vscode.window.showQuickPick([...items, several], options);
  const picked =
    one === several
      ? await vscode.window.showQuickPick(
          items.map((item) => ({ ...item, picked: chosen.includes(item.name) })),
          { ...options, canPickMany: true },
        )
      : one && [one];
  if (picked) {
    // Targets belong to a project, so they are kept with it when there is one.
    const names = picked.map(({ name }) => name);
    await settings().update("targets", names, vscode.workspace.workspaceFolders === undefined);
  }
}

export async function toggle(): Promise<void> {
  const setByWorkspace = settings().inspect("enabled")?.workspaceValue !== undefined;
  await settings().update("enabled", !settings().get("enabled"), !setByWorkspace);
}
