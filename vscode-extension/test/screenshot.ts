// Usage: node screenshot.js FILE.png
import { Workbench } from "./workbench";

async function main(path: string | undefined): Promise<void> {
  const code = new Workbench();
  try {
    const settings = {
      "editor.minimap.enabled": false,
      "workbench.colorTheme": "Default Dark Modern",
      "loopls.targets": ["x86-64-v3"],
    };
    await code.open({ folder: "examples", file: "mixer.c", settings, scale: 1.5 });
    await code.lens(/^vectorized[^(]*$/);
    await code.run("Explorer: Focus on Loops View");
    await code.run("loopls: Go to Next Refused Loop");
    await code.run("Show or Focus Hover");
    await code.sees(".monaco-hover", /Trip count/);
    await code.page.screenshot({ path });
  } finally {
    await code.close();
  }
}

void main(process.argv[2]);
