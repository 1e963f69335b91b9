import * as vscode from "vscode";
import { type Place, sourceRequest, type View, type ViewKind, type ViewParams, viewRequest } from "./protocol";
import { placeOf, type Server } from "./server";
import { TabReuse } from "./tabs";

const scheme = "loopls";

interface OpenView {
  uri: vscode.Uri;
  params: ViewParams;
  view: View;
  revision: number | undefined;
}

/** Shows a loop's story, assembly or IR beside its source, and fetches it again after each save. */
export class Views implements vscode.Disposable {
  private readonly open = new Map<string, OpenView>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
  });
  private readonly tabs = new TabReuse();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      this.highlight,
      this.tabs,
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) =>
          this.open
            .get(uri.toString())
            ?.view.lines.map((line) => line.text)
            .join("\n") ?? "This view is from an earlier session. Open it again from its loop.",
      }),
      vscode.languages.registerDefinitionProvider(
        { scheme },
        { provideDefinition: (document, position) => this.definitionOf(document, position) },
      ),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.highlightSource(textEditor)),
      vscode.window.tabGroups.onDidChangeTabs(() => this.followSaves()),
      server.onDidChange(() => this.followSaves()),
    );
  }

  async show(kind: ViewKind, argument: Place | vscode.Uri | undefined): Promise<void> {
    // The editor's context menu passes the file; a lens, a link or a row passes the loop.
    const editor = vscode.window.activeTextEditor;
    const place =
      argument && "position" in argument ? argument : editor && placeOf(editor.document.uri, editor.selection.active);
    if (!place) {
      return;
    }
    const params = { textDocument: place.textDocument, position: place.position, kind };
    const view = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Inspecting the loop" },
      () => this.server.connection.sendRequest(viewRequest, params),
    );
    const uri = vscode.Uri.from({ scheme, path: `/${view.title}`, query: String(view.anchor) });
    const revision = this.revisionOf(params);
    this.open.set(uri.toString(), { uri, params: { ...params, anchor: view.anchor }, view, revision });
    this.changed.fire(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    await vscode.languages.setTextDocumentLanguage(document, kind === "story" ? "markdown" : "loopls-code");
    const viewer = kind === "story" ? "vscode.markdown.preview.editor" : "default";
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true, preview: true };
    await vscode.commands.executeCommand("vscode.openWith", uri, viewer, beside);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private revisionOf({ textDocument }: ViewParams): number | undefined {
    return this.server.files.get(vscode.Uri.parse(textDocument.uri).toString())?.revision;
  }

  // Each fetch runs the backend, so a view that is out of sight waits until it is shown again.
  private followSaves(): void {
    const inSight = vscode.window.tabGroups.all.map((group) => group.activeTab?.label ?? "");
    for (const open of this.open.values()) {
      const revision = this.revisionOf(open.params);
      const name = open.uri.path.slice(1);
      if (revision !== undefined && revision !== open.revision && inSight.includes(name)) {
        open.revision = revision;
        void this.refresh(open);
      }
    }
  }

  private async refresh(open: OpenView): Promise<void> {
    const revision = open.revision;
    const view = await this.server.connection
      .sendRequest(viewRequest, open.params)
      .catch((error: Error) => ({ ...open.view, lines: [{ text: error.message }] }));
    if (revision === open.revision) {
      open.view = view;
      this.changed.fire(open.uri);
    }
  }

  /** Asks the server, since the source may have been edited after the view was fetched. */
  private async sourceOf(
    document: vscode.TextDocument,
    { line }: vscode.Position,
  ): Promise<vscode.Location | undefined> {
    const open = this.open.get(document.uri.toString());
    if (!open?.view.lines[line]?.source) {
      return undefined;
    }
    const client = this.server.connection;
    const params = { anchor: open.view.anchor, kind: open.params.kind, line };
    const source = await client.sendRequest(sourceRequest, params).catch(() => null);
    return source ? client.protocol2CodeConverter.asLocation(source) : undefined;
  }

  private async definitionOf(document: vscode.TextDocument, at: vscode.Position): Promise<vscode.Location | undefined> {
    const source = await this.sourceOf(document, at);
    if (source) {
      this.tabs.expect(source);
    }
    return source;
  }

  private async highlightSource(active: vscode.TextEditor): Promise<void> {
    const source = await this.sourceOf(active.document, active.selection.active);
    for (const editor of vscode.window.visibleTextEditors) {
      const ranges = source?.uri.toString() === editor.document.uri.toString() ? [source.range] : [];
      editor.setDecorations(this.highlight, ranges);
    }
  }
}
