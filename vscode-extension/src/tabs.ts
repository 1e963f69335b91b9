import * as vscode from "vscode";

function tabOf(uri: vscode.Uri, group: vscode.TabGroup): vscode.Tab | undefined {
  return group.tabs.find(
    ({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
  );
}

/**
 * Go to Definition opens a file in the active group, though another group has it open.
 * A provider cannot choose the group, so the second copy is closed once it appears.
 */
export class TabReuse implements vscode.Disposable {
  private expected: { location: vscode.Location; column: vscode.ViewColumn } | undefined;
  private readonly listener = vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.arrive(editor));

  /** Says that a jump from the active group may follow. */
  expect(location: vscode.Location): void {
    const group = vscode.window.tabGroups.activeTabGroup;
    this.expected = tabOf(location.uri, group) ? undefined : { location, column: group.viewColumn };
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async arrive(editor: vscode.TextEditor): Promise<void> {
    const expected = this.expected;
    this.expected = undefined;
    const { uri } = editor.document;
    if (!expected || expected.column !== editor.viewColumn || expected.location.uri.toString() !== uri.toString()) {
      return;
    }
    const tabs = vscode.window.tabGroups.all.flatMap((group) => tabOf(uri, group) ?? []);
    const copy = tabs.find((tab) => tab.group.viewColumn === expected.column);
    const original = tabs.find((tab) => tab !== copy);
    if (copy && original) {
      const { start } = expected.location.range;
      const options = { viewColumn: original.group.viewColumn, selection: new vscode.Range(start, start) };
      await vscode.window.tabGroups.close(copy, true);
      await vscode.window.showTextDocument(uri, options);
    }
  }
}
