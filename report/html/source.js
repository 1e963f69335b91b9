import { changeCard } from "./changes.js";
import { byId, element, item, prose } from "./dom.js";
import { highlight } from "./highlight.js";
import { changes, files, loops, page } from "./report.js";

/** @type {{ file: number, lines: HTMLElement[], verdicts: Map<object, HTMLElement> }} */
let drawn = { file: -2, lines: [], verdicts: new Map() };

/** @param {number} file */
function drawFile(file) {
  const text = files[file]?.text;
  const lines = text ? highlight(text.replace(/\r\n?/g, "\n")) : [];
  byId("code").replaceChildren(
    lines.length
      ? ""
      : element(
          "p",
          { className: "verdict neutral" },
          "The source was not at hand, or had changed, when this report was written.",
        ),
  );
  for (const line of lines) byId("code").append(line);
  drawn = { file, lines, verdicts: new Map() };
  const own = loops.filter((l) => l.file === file);
  const byLine = Map.groupBy(own, (l) => l.line);
  for (const loop of own) {
    const line = lines[loop.line - 1];
    const indent = line?.textContent.match(/^\s*/)?.[0].replaceAll("\t", "    ").length ?? 0;
    const verdict = element(
      "a",
      { className: `verdict ${loop.grade}`, href: loop.link, style: `--indent: ${indent}` },
      line ? "" : `line ${loop.line}: `,
      byLine.get(loop.line)?.some((other) => other.column !== loop.column) ? `column ${loop.column}: ` : "",
      loop.time?.text ? `${loop.time.text} · ` : "",
      loop.summary,
    );
    byId("code").insertBefore(verdict, line ?? null);
    drawn.verdicts.set(loop, verdict);
  }
}

// The manual's sections are paragraphs and fenced code under one heading.
/** @param {string} cause */
function manualSection(cause) {
  const section = page.explanations[cause];
  if (!section) return "";
  const parts = section.replace(/^.*\n/, "").split(/^```.*\n?/m);
  return element(
    "details",
    {},
    element("summary", {}, `About ${cause}`),
    ...parts.flatMap((part, i) =>
      i % 2 ? element("pre", {}, part) : part.split("\n\n").map((text) => element("p", {}, ...prose(text))),
    ),
  );
}

/** @param {string} diff */
function drawDiff(diff) {
  const kinds = new Map([
    ["+", "added"],
    ["-", "removed"],
    ["@", "faint"],
  ]);
  const [, edited = "", ...hunks] = diff.trimEnd().split("\n");
  const lines = hunks.map((line) => element("div", { className: kinds.get(line.charAt(0)) ?? "" }, line));
  return element(
    "pre",
    { className: "diff" },
    element("div", { className: "faint" }, edited.replace("+++ b/", "")),
    ...lines,
  );
}

/** @param {import("./report.js").Loop} loop */
function storyOf(loop) {
  const sections = loop.story.map(({ Title, Text, Items }) => [
    element("p", {}, element("b", {}, ...prose(Title)), " ", ...prose(Text)),
    element("ul", {}, ...(Items ?? []).map(item)),
  ]);
  const fixes = (loop.fixes ?? []).map(({ text, diffs = [] }) => [
    element("p", {}, element("b", {}, "Fix:"), " ", ...prose(text)),
    ...diffs.map(drawDiff),
  ]);
  // The last section only names the compiler.
  sections.splice(-1, 0, ...fixes);
  return [
    element("h2", {}, `${loop.place} in ${loop.function}`),
    ...sections.flat(),
    ...(loop.rules ?? []).map(manualSection),
  ];
}

/** @param {boolean} wasChanged */
function absence(wasChanged) {
  const filtered = `This report has only the loops that pass \`${page.filter}\`.`;
  const gone = wasChanged
    ? "The loop is no longer there."
    : "This report has no such loop. Its function or its header may have changed.";
  return element("p", {}, ...prose(page.filter ? filtered : gone));
}

/**
 * Finds what an address means. Loops of one function with one header are named by their order, so their text decides first.
 * @param {URLSearchParams} state
 */
function resolve(state) {
  /** @param {{ path: string, target: string }} entry */
  const isHere = ({ path, target }) => path === state.get("file") && target === state.get("target");
  const digest = state.get("text");
  const named = loops.find((l) => isHere(l) && l.loop === state.get("loop"));
  const isSettled = !digest || (named ? named.digest === digest : page.filter);
  const loop = isSettled ? named : (loops.find((l) => isHere(l) && l.digest === digest) ?? named);
  const changed = changes.filter((change) => isHere(change) && change.loop === (loop?.loop ?? state.get("loop")));
  return { loop, changed, isEdited: loop && digest && loop.digest !== digest };
}

/**
 * Returns what is to have the focus.
 * @param {URLSearchParams} state
 * @param {boolean} entering
 */
export function showSource(state, entering) {
  const { loop, changed, isEdited } = resolve(state);
  const found = loop ?? changed[0];
  const file = found?.file ?? files.findIndex(({ name }) => name === state.get("file"));
  if (drawn.file !== file) drawFile(file);
  const line = drawn.lines[(found?.line ?? 0) - 1];
  byId("code").querySelector(".chosen")?.classList.remove("chosen");
  line?.classList.add("chosen");
  line?.scrollIntoView({ block: entering ? "center" : "nearest", inline: "start" });
  byId("story").replaceChildren(...changed.map(changeCard), ...(loop ? storyOf(loop) : [absence(changed.length > 0)]));
  if (isEdited) {
    const doubt = "The linked loop has been edited or removed. This one has its function and its header.";
    byId("story").prepend(element("p", { className: "error" }, doubt));
  }
  byId("story").scrollTop = 0;
  return loop && drawn.verdicts.get(loop);
}
