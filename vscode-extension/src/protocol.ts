// The server's own messages. docs/protocol.md describes them.
import {
  type Location,
  NotificationType,
  type Position,
  type Range,
  RequestType,
  RequestType0,
  type TextDocumentIdentifier,
} from "vscode-languageclient/node";

export type Outcome = "done" | "partly" | "refused" | "neutral";

export interface Loop {
  range: Range;
  header?: Range;
  function: string;
  title: string;
  outcome: Outcome;
  state: "final" | "provisional" | "stale";
  rank: number;
  time?: number;
  problem: boolean;
}

export interface FileLoops {
  uri: string;
  revision: number;
  status: { text: string; detail: string; busy: boolean; failed: boolean };
  loops: Loop[];
  included?: { uri: string; loops: Loop[] }[];
  note?: string;
}

export interface Place {
  textDocument: TextDocumentIdentifier;
  position: Position;
}

export type ViewKind = "story" | "assembly" | "ir";

export interface ViewParams extends Place {
  kind: ViewKind;
  anchor?: number;
}

export interface View {
  anchor: number;
  title: string;
  lines: { text: string; source?: Location }[];
}

export interface Preview {
  textDocument: TextDocumentIdentifier;
  title: string;
  diff: string;
  text: string;
}

export interface Pick {
  title: string;
  notes: string[];
  choices: { label: string; details: string[] }[];
}

export interface SourceParams {
  anchor: number;
  kind: ViewKind;
  line: number;
}

export interface Target {
  name: string;
  label: string;
  description: string;
}

export const loopsNotification = new NotificationType<FileLoops>("loopls/loops");
export const visibleNotification = new NotificationType<{ textDocument: TextDocumentIdentifier; range: Range }>(
  "loopls/visible",
);
export const viewRequest = new RequestType<ViewParams, View, void>("loopls/view");
export const sourceRequest = new RequestType<SourceParams, Location | null, void>("loopls/source");
export const pickRequest = new RequestType<Pick, number | null, void>("loopls/pick");
export const targetsRequest = new RequestType0<Target[], void>("loopls/targets");
export const previewRequest = new RequestType<Preview, boolean, void>("loopls/preview");
