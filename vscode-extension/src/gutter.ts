import * as vscode from "vscode";
import type { Loop } from "./protocol";
import type { Server } from "./server";

const signs = ["done", "partly", "refused", "neutral", "pending"] as const;
type Sign = (typeof signs)[number];

export const signOf = (loop: Loop): Sign => (loop.state === "final" ? loop.outcome : "pending");

export const iconOf = (context: vscode.ExtensionContext, sign: Sign): vscode.Uri =>
  vscode.Uri.joinPath(context.extensionUri, "media", `${sign}.svg`);

/** Draws a sign beside each loop, since a lens cannot have a colour. */
export function showSigns(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const decorations = signs.map((sign) => ({
    sign,
    type: vscode.window.createTextEditorDecorationType({
      gutterIconPath: iconOf(context, sign),
      gutterIconSize: "contain",
    }),
  }));
  const draw = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      // A line has room for one sign: that of its most pressing loop.
      const pressingLast = (server.loopsOf(editor)?.loops ?? []).toSorted((a, b) => b.rank - a.rank);
      const lines = [...new Map(pressingLast.map((loop) => [loop.range.start.line, signOf(loop)]))];
      for (const { sign, type } of decorations) {
        const ranges = lines.filter(([, s]) => s === sign).map(([line]) => new vscode.Range(line, 0, line, 0));
        editor.setDecorations(type, ranges);
      }
    }
  };
  return vscode.Disposable.from(
    server.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    ...decorations.map(({ type }) => type),
  );
}
