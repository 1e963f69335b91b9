import * as vscode from "vscode";
import type { Pick } from "./protocol";
import { withoutLinks, wrap } from "./text";

/** In characters: what the picker's 600 pixels hold of wide text. */
const width = 80;

/** The picker cuts long rows off, so a choice takes several. A note's row belongs to no choice. */
interface Row extends vscode.QuickPickItem {
  choice?: number;
}

/** The picker makes an icon of `$(name)`. */
const linesOf = (text: string): string[] => wrap(text, width).map((line) => line.replaceAll("$(", "\\$("));

const dimmed = (texts: string[]): Row[] => texts.flatMap(linesOf).map((description) => ({ label: "", description }));

/** Asks the user, and returns the index of the choice. With no choices, it only tells. */
export function pick({ title, notes, choices }: Pick): Promise<number | null> | null {
  if (choices.length === 0) {
    // A notification with a button opens expanded.
    void vscode.window.showInformationMessage(withoutLinks([title, ...notes].join(" ")), "OK");
    return null;
  }
  const groups = choices.map(({ label, details }, choice) =>
    [...linesOf(label).map((line) => ({ label: line })), ...dimmed(details)].map((row): Row => ({ ...row, choice })),
  );
  const separator = { label: "", kind: vscode.QuickPickItemKind.Separator };
  const picker = vscode.window.createQuickPick<Row>();
  picker.title = title;
  picker.ignoreFocusOut = true;
  // A filter would hide the rows that hold the promises.
  picker.onDidChangeValue(() => {
    picker.value = "";
  });
  picker.items = [...groups, dimmed(notes)].flatMap((rows, i) => (i > 0 && rows[0] ? [separator, ...rows] : rows));
  moveByChoice(
    picker,
    groups.flatMap((rows) => rows.slice(0, 1)),
  );
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      const choice = picker.selectedItems[0]?.choice;
      if (choice !== undefined) {
        resolve(choice);
        picker.hide();
      }
    });
    picker.onDidHide(() => {
      resolve(null);
      picker.dispose();
    });
    picker.show();
  });
}

/** Makes the arrow keys pass over all but each choice's first row. */
function moveByChoice(picker: vscode.QuickPick<Row>, firstRows: Row[]): void {
  let current = 0;
  picker.onDidChangeActive(([row]) => {
    if (!row) {
      return;
    }
    const wentDown = picker.items[picker.items.indexOf(row) - 1] === firstRows[current] && !firstRows.includes(row);
    current = wentDown ? (current + 1) % firstRows.length : (row.choice ?? firstRows.length - 1);
    if (row !== firstRows[current]) {
      picker.activeItems = firstRows.slice(current, current + 1);
    }
  });
}
