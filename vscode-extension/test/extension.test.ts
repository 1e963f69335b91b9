// One session, as a user would have it: each step starts where the one before ended.
import * as assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { Workbench } from "./workbench";

const code = new Workbench();
const press = (key: string): Promise<void> => code.page.keyboard.press(key);

let broken = false;

function step(name: string, run: () => Promise<void>): void {
  test(name, async () => {
    assert.ok(!broken, "an earlier step failed");
    await run().catch(async (error: unknown) => {
      broken = true;
      await code.page.screenshot({ path: "dist/failure.png" });
      throw error;
    });
  });
}

before(() => code.open({ folder: "testdata/editors", file: "dsp.c" }));
after(() => code.close());

step("lenses, signs, trip counts and the status appear", async () => {
  await code.lens(/^vectorized.8×4$/);
  await code.lens(/^not.vectorized:.calls.notify/);
  await code.sees(".view-line", /j\+\+\).*trips:.100/);
  await code.sees(".statusbar-item", /clang [\d.]+ · x86_64 · x86-64-v3 · -O2/);
  await code.page.waitForFunction(() => {
    const signs = [...document.querySelectorAll(".glyph-margin-widgets > div")];
    const images = signs.map((sign) => /([a-z]+)\.svg/.exec(getComputedStyle(sign).backgroundImage)?.[1]);
    return images.sort().join() === "done,refused,refused";
  });
});

step("a hover starts with the trip count", async () => {
  await code.goTo(2, 10);
  await code.run("Show or Focus Hover");
  await code.sees(".monaco-hover", /^\s*Trip count: max\(n, 0\).*Assembly/s);
  await press("Escape");
});

step("refusals are problems, and successes are not", async () => {
  await press("Control+Shift+M");
  await code.sees(".markers-panel .monaco-list-row", /not vectorized: calls `notify`/);
  assert.doesNotMatch(await code.page.locator(".markers-panel").innerText(), /8×4/);
  await press("Control+j");
});

step("the list and the jump put refusals first", async () => {
  await code.showLoops();
  await code.sees(".pane-body", /8: dot.*not.*16: each.*not.*2: gain.*vectorized/s);
  await (await code.sees(".pane-body .label-name", /^8: /)).click();
  await code.sees(".statusbar-item", /Ln 8, Col/);
  await code.run("loopls: Go to Next Refused Loop");
  await code.sees(".statusbar-item", /Ln 16, Col 3/);
});

step("the list shows verdicts whole, and keeps its selection through an edit", async () => {
  await code.sees(".pane-body", /16: each\s*not vectorized: calls notify/);
  assert.deepEqual(await code.cutOff(".sidebar .monaco-icon-label-container"), []);
  await code.goTo(1, 1);
  await press("Enter");
  await code.sees(".sidebar .monaco-list-row.selected", /^\s*9: dot/);
  await press("Control+z");
  await code.sees(".sidebar .monaco-list-row.selected", /^\s*8: dot/);
});

step("after a sampled run, the list puts the hottest loop first", async () => {
  code.shell("clang-22 -O2 -g dsp.c bench.c && loopls check --run ./a.out dsp.c");
  await code.sees(".pane-body", /2: gain\s*\d+% of time.*8: dot/s);
  code.shell('rm -r "$XDG_CACHE_HOME"/loopls/times/*');
  await code.lens(/^vectorized.8×4$/);
});

step("a command outside a loop says so, without a dialog", async () => {
  await code.goTo(5, 1);
  await code.run("loopls: Show Loop's Assembly");
  await code.sees(".notification-list-item", /There is no analyzed loop here/);
  assert.equal(await code.page.locator(".monaco-dialog-box").count(), 0);
  await code.run("Notifications: Clear All Notifications");
});

step("an edit makes lenses stale, and a save says what changed", async () => {
  await code.replaceLine(17, "((int *)samples)[j] += j;");
  await code.lens(/calls.notify.*\(stale\)$/);
  await press("Control+s");
  await code.lens(/^vectorized.*\(was:.not.vectorized[^(]*\)$/);
});

step("a fix from the light bulb is applied", async () => {
  await code.showActions(8, 3);
  // On a slow machine the menu opens before the search has ended, and offers to go on with it.
  const first = await code.sees(".action-widget .action", /vectorize\(enable\)|Find fixes/);
  const searching = /Find fixes/.test(await first.innerText());
  await press("Enter");
  if (searching) {
    await (await code.sees(".quick-input-list .label-name", /vectorize\(enable\)/)).click();
  }
  await code.sees(".monaco-diff-editor .view-line", /#pragma.clang.loop.vectorize\(enable\)/);
  await (await code.sees(".notification-list-item .monaco-button", /^Apply$/)).click();
  await code.page.locator(".monaco-diff-editor").waitFor({ state: "hidden" });
  await code.sees(".view-line", /#pragma.clang.loop.vectorize\(enable\)/);
  const colours = await code.page
    .locator(".view-line", { hasText: "#pragma" })
    .locator("span span", { hasText: /\w/ })
    .evaluateAll((spans) => new Set(spans.map((span) => span.className)).size);
  assert.ok(colours >= 4, `the pragma has ${colours} colours`);
  await press("Control+s");
  await code.lens(/^vectorized.8×4.*\(was:.not.vectorized.·.unrolled[^(]*\)$/);
});

/** The focus moves last, and would close a picker that was opened before. */
async function arrivesInSourceTab(): Promise<void> {
  await code.page.locator(".tab", { hasText: "dsp.c" }).nth(1).waitFor({ state: "hidden" });
  await code.sees(".editor-group-container.active .tab.active", /dsp\.c/);
  await code.sees(".editor-group-container.active .monaco-editor.focused .view-line", /void.gain/);
}

step("the assembly view follows saves, and leads back to the source", async () => {
  await code.goTo(3, 5);
  await code.run("loopls: Show Loop's Assembly");
  await code.sees(".view-line", /vmulps/);
  await code.replaceLine(3, "out[i] = in[i] + 3.0f;");
  await press("Control+s");
  await code.goTo(12, 1);
  await (await code.sees(".view-line span span", /vaddps/)).click();
  await press("F12");
  await code.sees(".editor-group-container.active .tab.active", /dsp\.c/);
  await code.sees(".statusbar-item", /Ln 3, Col/);
  await arrivesInSourceTab();
});

step("the assembly leads to a line that has moved, in the source's own tab", async () => {
  await code.goTo(1, 1);
  await press("Enter");
  await (await code.sees(".view-line span span", /vaddps/)).click();
  await press("F12");
  await code.sees(".statusbar-item", /Ln 4, Col/);
  await arrivesInSourceTab();
  await code.run("File: Revert File");
});

step("the assembly keeps its loop when the source is closed and opened again", async () => {
  await code.run("View: Close Editor");
  await code.sees(".pane-body", /Open a C or C\+\+ file/);
  code.shell("sed -i 's/+ 3.0f/\\/ 3.0f/' dsp.c");
  await code.run("View: New Editor Group to the Left");
  await code.openFile("dsp.c");
  await code.sees(".view-line", /vdivps/);
  await code.run("View: Close Editors in Other Groups");
  await code.replaceLine(3, "out[i] = in[i] + 3.0f;");
  await press("Control+s");
  await code.lens(/^vectorized.8×4/);
});

step("a click on a lens tells the loop's story", async () => {
  await (await code.lens(/^vectorized.8×4/)).click();
  const preview = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await preview.getByText("gain · dsp.c:2").waitFor();
  await preview.getByText("Trip count: max(n, 0)").waitFor();
  await code.replaceLine(2, "for (int i = 0; i < 640; i++)");
  await press("Control+s");
  await preview.getByText("Trip count: 640").waitFor();
  await code.run("View: Close Editors in Other Groups");
});

step("targets switch, and show side by side", async () => {
  await (await code.sees(".statusbar-item", /clang/)).click();
  await code.page.locator(".quick-input-list .label-name", { hasText: "Default" }).locator(".codicon-check").waitFor();
  await code.pick("NEON");
  await code.lens(/^vectorized.4×\d/);
  await (await code.sees(".statusbar-item", /clang.*aarch64/)).click();
  await code.pick("Several, side by side…");
  await code.sees(".quick-input-count", /1 Selected/);
  await code.pick("Hexagon");
  await (await code.sees(".quick-input-action .monaco-button", /OK/)).click();
  await code.lens(/^NEON.4×\d.·.Hexagon.loop0$/);
});

step("a Hexagon packet is no comment", async () => {
  await code.goTo(3, 5);
  await code.run("loopls: Show Loop's Assembly");
  const packet = await code.sees(".view-line", /\{.*;.*\}/);
  await packet.locator("span span", { hasText: /^mem/ }).first().waitFor();
  const classOf = async (text: RegExp) => (await code.sees(".view-line span span", text)).getAttribute("class");
  const comment = await classOf(/^\/\/.gain/);
  assert.notEqual(await packet.locator("span span", { hasText: "}" }).first().getAttribute("class"), comment);
  await code.run("View: Close Editors in Other Groups");
});

step("one command hides everything, and a restart brings the results back", async () => {
  const lenses = code.page.locator(".codelens-decoration a").first();
  await code.run("loopls: Show or Hide All Results");
  await lenses.waitFor({ state: "hidden" });
  await code.sees(".pane-body", /switched off/);
  await code.run("loopls: Restart Server");
  await (await code.sees(".statusbar-item", /loopls is off/)).click();
  await code.lens(/Hexagon.loop0$/);
});

const sums = `#ifdef __hexagon__
#error not here
#endif
float total(const float *a, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}
void wait(volatile int *ready) {
  do
    ++*ready;
  while (*ready < 9);
}
`;

async function rewrite(text: string): Promise<void> {
  await code.goTo(1, 1);
  await press("Control+a");
  await code.page.keyboard.insertText(text);
  await press("Control+s");
}

step("an empty list says why, and has the loops of headers", async () => {
  code.shell("echo 'int x;' >use.c");
  await code.openFile("use.c");
  await code.sees(".pane-body", /use\.c\s*This file has no loops/);
  await rewrite('#include "dsp.c"');
  await code.sees(".pane-body", /use\.c\s*All of this.*headers\.\s*dsp\.c.*2: gain.*dsp\.c/s);
  await rewrite("int x = ;");
  await code.sees(".pane-body", /use\.c\s*Does not compile/);
});

step("a fix is listed once and whole, for the targets that compile", async () => {
  fs.writeFileSync(path.join(code.workspace, "sums.c"), sums);
  const targets = { "loopls.targets": ["hexagon", "x86-64-v3", "x86-64-v4"] };
  fs.writeFileSync(path.join(code.workspace, ".vscode/settings.json"), JSON.stringify(targets));
  await code.openFile("sums.c");
  await code.sees(".pane-body", /sums\.c[^.]*Does not compile for Hexagon[^(]*6: total\s*AVX2[^(]*\.c/);
  // The light bulb, unlike its key, starts no search, and so always offers one.
  await code.goTo(6, 3);
  const bulbs = code.page.locator(".lightBulbWidget, .glyph-margin-widgets [class*=lightbulb]");
  await bulbs.filter({ visible: true }).first().click();
  await code.sees(".action-widget .action", /Find fixes/);
  await press("Enter");
  const list = await code.sees(".quick-input-list", /AVX2: vectorized.*AVX-512: vectorized.*You promise/s);
  assert.equal((await list.innerText()).match(/^Add .*vectorize\(enable\)$/gm)?.length, 1);
  assert.doesNotMatch(await list.innerText(), /`/);
  assert.deepEqual(await code.cutOff(".quick-input-list .monaco-icon-label-container"), []);
  await press("ArrowDown");
  await code.sees(".quick-input-list .monaco-list-row.focused .label-name", /\S/);
});

step("typing hides no promise, and a fix can be applied after its notification has gone", async () => {
  await code.page.keyboard.type("vectorize");
  await code.sees(".quick-input-list", /You promise/);
  await (await code.sees(".quick-input-list .label-name", /vectorize\(enable\)/)).click();
  await (await code.sees(".notification-list-item", /You promise/)).waitFor({ state: "hidden" });
  await (await code.sees(".editor-actions .action-label", /Apply Fix/)).click();
  await code.page.locator(".monaco-diff-editor").waitFor({ state: "hidden" });
  await code.lens(/^AVX2.8×4/);
  await code.run("Notifications: Clear All Notifications");
  await code.run("File: Revert File");
  await code.lens(/^AVX2.scalar[^(]*(\(was[^(]*)*$/);
  await code.goTo(6, 3);
});

step("explore answers in a list", async () => {
  await code.run("Refactor...");
  await code.sees(".action-widget .action", /Explore hints/);
  await press("Enter");
  await code.sees(".quick-input-widget", /AVX2: These hints beat.*vectorize_width.*cycles per iteration/s);
  await press("Escape");
});

step("the hover on a do loop's while has its links", async () => {
  await code.goTo(13, 5);
  await code.run("Show or Focus Hover");
  await code.sees(".monaco-hover", /Explain · Assembly/);
  await press("Escape");
});

step("accepting a pragma's option offers its values", async () => {
  await code.replaceLine(5, "#pragma clang loop vectorize_w");
  await press("Control+Space");
  await code.sees(".suggest-widget .monaco-list-row.focused", /vectorize_width/);
  await press("Enter");
  await code.sees(".suggest-widget .monaco-list-row", /scalable/);
  await press("Escape");
  await code.run("File: Revert File");
});

step("routine lines of the log are no errors", async () => {
  await code.run("loopls: Show Log");
  await code.sees(".panel .view-line", /\[info\].*analyzed/);
  await press("Control+j");
});

step("a GCC build gets the answer of GCC, alone and beside that of clang", async () => {
  await (await code.sees(".statusbar-item", /clang/)).click();
  await code.pick("Default");
  await code.openFile("gcc/gain.c");
  await code.sees(".statusbar-item", /gcc 12[\d.]+ · x86_64 · x86-64-v3 · -O2/);
  await code.lens(/^not.vectorized/);
  code.setMachineSettings({ "loopls.gcc": "gcc-12", "loopls.clang": "clang-22" });
  await code.lens(/^gcc.12.scalar.·.clang.22.8×4/);
});

step("a missing clang or server gives the next step", async () => {
  code.setMachineSettings({ "loopls.clang": "clang-none" });
  await code.sees(".notification-list-item", /clang-none is not on PATH; install/);
  code.setMachineSettings({ "loopls.serverPath": "/no/such/server" });
  await code.sees(".notification-list-item", /not at \/no\/such\/server. Set/);
});
