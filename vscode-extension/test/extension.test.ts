// One session, as a user would have it: each step starts where the one before ended.
import * as assert from "node:assert/strict";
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

step("an edit makes lenses stale, and a save says what changed", async () => {
  await code.replaceLine(17, "((int *)samples)[j] += j;");
  await code.lens(/calls.notify.*\(stale\)$/);
  await press("Control+s");
  await code.lens(/^vectorized.*\(was:.not.vectorized[^(]*\)$/);
});

step("a fix from the light bulb is applied", async () => {
  await code.goTo(8, 3);
  await press("Control+.");
  // On an overloaded machine, the request that follows the cursor's move can still cancel the menu's own.
  const answer = await code.sees(".action-widget .action, .monaco-editor-overlaymessage", /\S/);
  if (/No code actions/.test(await answer.innerText())) {
    await press("Control+.");
  }
  // On a slow machine the menu opens before the search has ended, and offers to go on with it.
  const first = await code.sees(".action-widget .action", /vectorize\(enable\)|Find fixes/);
  const searching = /Find fixes/.test(await first.innerText());
  await press("Enter");
  if (searching) {
    await (await code.sees(".notification-list-item .monaco-button", /vectorize\(enable\)/)).click();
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
  await code.run("View: Close Editors in Other Groups");
});

step("a click on a lens tells the loop's story", async () => {
  await (await code.lens(/^vectorized.8×4$/)).click();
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
  await code.pick("NEON");
  await code.lens(/^vectorized.4×\d/);
  await (await code.sees(".statusbar-item", /clang.*aarch64/)).click();
  await code.pick("Several, side by side…");
  await code.sees(".quick-input-count", /1 Selected/);
  await code.pick("Hexagon");
  await (await code.sees(".quick-input-action .monaco-button", /OK/)).click();
  await code.lens(/^NEON.4×\d.·.Hexagon.loop0$/);
});

step("one command hides everything, and a restart brings the results back", async () => {
  const lenses = code.page.locator(".codelens-decoration a").first();
  await code.run("loopls: Show or Hide All Results");
  await lenses.waitFor({ state: "hidden" });
  await code.run("loopls: Restart Server");
  await (await code.sees(".statusbar-item", /loopls is off/)).click();
  await code.lens(/Hexagon.loop0$/);
});

step("a GCC build gets the answer of GCC, alone and beside that of clang", async () => {
  await (await code.sees(".statusbar-item", /clang/)).click();
  await code.pick("Default");
  await press("Control+p");
  await code.page.locator(".quick-input-box input").fill("gain.c");
  await code.pick("gain.c");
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
