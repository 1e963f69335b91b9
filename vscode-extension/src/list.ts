import * as vscode from "vscode";
import { iconOf, signOf } from "./gutter";
import type { FileLoops, Loop, Place } from "./protocol";
import type { Server } from "./server";
import { wrap } from "./text";

/** In characters: what a row of text holds at the side bar's default width. */
const width = 34;

/** A row keeps its id through edits, and so its selection. A loop's row is also a Place, for the commands on it. */
interface Row extends vscode.TreeItem, Partial<Place> {
  id: string;
  children: Row[];
}

function rangeOf({ range: { start, end } }: Loop): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

function hottest(file: FileLoops): number {
  return file.loops.reduce((most, loop) => Math.max(most, loop.time ?? 0), 0);
}

/** A tree cuts a long row off, so text takes a row for each of its lines. */
function textRows(parent: string, text: string, command?: vscode.Command): Row[] {
  return wrap(text, width).map((description, i) => ({
    id: `${parent}/line ${i}`,
    label: "",
    description,
    tooltip: text,
    accessibilityInformation: { label: description },
    children: [],
    ...(command && { command }),
  }));
}

function loopRows(context: vscode.ExtensionContext, parent: string, uri: string, loops: Loop[]): Row[] {
  const counts = new Map<string, number>();
  const named = loops.map((loop) => {
    const nth = (counts.get(loop.function) ?? 0) + 1;
    counts.set(loop.function, nth);
    return { loop, id: `${parent}/loop ${nth} of ${loop.function}` };
  });
  named.sort((a, b) => (b.loop.time ?? 0) - (a.loop.time ?? 0) || a.loop.rank - b.loop.rank);
  return named.map(({ loop, id }) => {
    const open = [vscode.Uri.parse(uri), { selection: rangeOf(loop) }];
    const command = { title: "Go to Loop", command: "vscode.open", arguments: open };
    return {
      id,
      label: `${loop.range.start.line + 1}: ${loop.function}`,
      tooltip: `${loop.function}: ${loop.title}`,
      iconPath: iconOf(context, signOf(loop)),
      command,
      children: textRows(id, loop.title, command),
      textDocument: { uri },
      position: loop.range.start,
    };
  });
}

function fileRow(id: string, uri: string, loops: Loop[], children: Row[]): Row {
  const count = `${loops.filter((loop) => loop.problem).length} of ${loops.length} to look at`;
  return {
    id,
    resourceUri: vscode.Uri.parse(uri),
    iconPath: vscode.ThemeIcon.File,
    description: loops.length > 0 && count,
    children,
  };
}

function sourceRow(context: vscode.ExtensionContext, { uri, loops, note, included }: FileLoops): Row {
  // Only an open file has views, so a header's rows get no buttons for them.
  const own = loopRows(context, uri, uri, loops).map((row) => ({ ...row, contextValue: "loop" }));
  const headers = (included ?? []).map((header) => {
    const id = `${uri}/${header.uri}`;
    return fileRow(id, header.uri, header.loops, loopRows(context, id, header.uri, header.loops));
  });
  return fileRow(uri, uri, loops, [...textRows(uri, note ?? ""), ...own, ...headers]);
}

/** Lists the loops of the open files: the active file first, and the hottest loops, then the most pressing. */
export function showList(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const sources = (): Row[] => {
    const active = server.loopsOf(vscode.window.activeTextEditor);
    return [...server.files.values()]
      .sort((a, b) => Number(b === active) - Number(a === active) || hottest(b) - hottest(a))
      .map((file) => sourceRow(context, file));
  };
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  const provider: vscode.TreeDataProvider<Row> = {
    onDidChangeTreeData: changed.event,
    getChildren: (row) => row?.children ?? sources(),
    getTreeItem: (row) => ({ ...row, collapsibleState: row.children.length > 0 ? Expanded : None }),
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
