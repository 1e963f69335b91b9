import * as path from "node:path";
import * as vscode from "vscode";
import type { Preview } from "./protocol";
import { withoutLinks } from "./text";

const scheme = "loopls-fix";

/** Shows a fix in the diff view, and asks whether to apply it. */
export class Previews implements vscode.Disposable {
  private readonly open = new Map<string, { text: string; answer: (taken: boolean) => void }>();
  private shown = 0;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: (uri) => this.open.get(uri.query)?.text ?? "This fix is from an earlier session.",
    }),
    // The notification hides itself while the user reads, so the diff has a button of its own.
    vscode.commands.registerCommand("loopls.applyShownFix", () => {
      const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
      if (input instanceof vscode.TabInputTextDiff && input.modified.scheme === scheme) {
        this.open.get(input.modified.query)?.answer(true);
      }
    }),
  );

  async ask({ textDocument, title, text }: Preview): Promise<boolean> {
    const source = vscode.Uri.parse(textDocument.uri);
    const fixed = vscode.Uri.from({ scheme, path: source.path, query: String(++this.shown) });
    const answered = new Promise<boolean>((answer) => this.open.set(fixed.query, { text, answer }));
    try {
      const label = `${path.basename(source.fsPath)} with the fix`;
      await vscode.commands.executeCommand("vscode.diff", source, fixed, label, { preview: false });
      const asked = vscode.window.showInformationMessage(withoutLinks(title), "Apply", "Cancel");
      return await Promise.race([answered, asked.then((button) => button === "Apply")]);
    } finally {
      await close(fixed);
      this.open.delete(fixed.query);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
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
