import * as vscode from "vscode";
import { iconOf, signOf } from "./gutter";
import type { FileLoops, Loop, Place } from "./protocol";
import type { Server } from "./server";

/** A loop's row is also a Place, which is what the commands on the row take. */
type Row = FileLoops | (Place & { loop: Loop });

function rangeOf({ range: { start, end } }: Loop): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function hottest(file: FileLoops): number {
  return file.loops.reduce((most, loop) => Math.max(most, loop.time ?? 0), 0);
}

/** Lists the loops of the open files: the active file first, and the hottest loops, then the most pressing. */
export function showList(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const provider: vscode.TreeDataProvider<Row> = {
    onDidChangeTreeData: changed.event,
    getChildren: (row) => {
      if (!row) {
        const active = server.loopsOf(vscode.window.activeTextEditor);
        const files = [...server.files.values()].filter((file) => file.loops.length > 0);
        return files.sort((a, b) => Number(b === active) - Number(a === active) || hottest(b) - hottest(a));
      }
      return "loop" in row
        ? []
        : row.loops
            .toSorted((a, b) => (b.time ?? 0) - (a.time ?? 0) || a.rank - b.rank)
            .map((loop) => ({ textDocument: { uri: row.uri }, position: loop.range.start, loop }));
    },
    getTreeItem: (row) => {
      if ("loop" in row) {
        const { loop, textDocument } = row;
        const open = [vscode.Uri.parse(textDocument.uri), { selection: rangeOf(loop) }];
        return {
          label: `${loop.range.start.line + 1}: ${loop.function}`,
          description: loop.title,
          tooltip: `${loop.function}: ${loop.title}`,
          iconPath: iconOf(context, signOf(loop)),
          contextValue: "loop",
          command: { title: "Go to Loop", command: "vscode.open", arguments: open },
        };
      }
      return {
        id: row.uri,
        resourceUri: vscode.Uri.parse(row.uri),
        iconPath: vscode.ThemeIcon.File,
        description: `${row.loops.filter((loop) => loop.problem).length} of ${row.loops.length} to look at`,
        collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      };
    },
  };
  return vscode.Disposable.from(
    changed,
    vscode.window.registerTreeDataProvider("loopls.loops", provider),
    server.onDidChange(() => changed.fire()),
    vscode.window.onDidChangeActiveTextEditor(() => changed.fire()),
  );
}

export function goToNextRefused(server: Server, editor: vscode.TextEditor): void {
  const ranges = (server.loopsOf(editor)?.loops ?? []).filter((loop) => loop.problem).map(rangeOf);
  const next = ranges.find((range) => range.start.isAfter(editor.selection.active)) ?? ranges[0];
  if (!next) {
    vscode.window.setStatusBarMessage("No refused loop in this file", 3000);
    return;
  }
  editor.selection = new vscode.Selection(next.start, next.start);
  editor.revealRange(next, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
