import * as path from "node:path";
import * as vscode from "vscode";
import type { Preview } from "./protocol";
import { withoutLinks } from "./text";

const scheme = "loopls-fix";

/** Shows a fix in the diff view, and asks whether to apply it. */
export class Previews implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private shown = 0;
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: (uri) => this.texts.get(uri.query) ?? "This fix is from an earlier session.",
  });

  async ask({ textDocument, title, text }: Preview): Promise<boolean> {
    const source = vscode.Uri.parse(textDocument.uri);
    const fixed = vscode.Uri.from({ scheme, path: source.path, query: String(++this.shown) });
    this.texts.set(fixed.query, text);
    try {
      const label = `${path.basename(source.fsPath)} with the fix`;
      await vscode.commands.executeCommand("vscode.diff", source, fixed, label, { preview: false });
      return (await vscode.window.showInformationMessage(withoutLinks(title), "Apply", "Cancel")) === "Apply";
    } finally {
      await close(fixed);
      this.texts.delete(fixed.query);
    }
  }

  dispose(): void {
    this.provider.dispose();
  }
}

async function close(fixed: vscode.Uri): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(
      ({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.toString() === fixed.toString(),
    ),
  );
}
