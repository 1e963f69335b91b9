// Usage: node screenshot.js FILE.png
import { Workbench } from "./workbench";

async function main(path: string | undefined): Promise<void> {
  const code = new Workbench();
  try {
    const settings = {
      "breadcrumbs.enabled": false,
      "editor.hover.above": false,
      "editor.minimap.enabled": false,
      "editor.occurrencesHighlight": "off",
      "editor.scrollBeyondLastLine": false,
      "editor.wordWrap": "on",
      "workbench.colorTheme": "Default Dark Modern",
      "loopls.targets": ["x86-64-v3"],
    };
    await code.open({ folder: "examples", file: "mixer.c", settings, scale: 1.5 });
    await code.lens(/^vectorized[^(]*$/);
    await code.showLoops();
    await code.sees(".pane-body", /to look at/);
    await code.goTo(24, 10);
    await code.run("Show or Focus Hover");
    await code.page.mouse.move(0, 0);
    await code.sees(".monaco-hover", /Trip count/);
    await code.page.locator(".workbench-hover").waitFor({ state: "hidden" });
    await code.page.screenshot({ path, animations: "disabled" });
  } finally {
    await code.close();
  }
}

void main(process.argv[2]);
