// Draws the report. Everything from the data goes into text nodes, never into markup.
// The address holds the state, so Back works and a loop can be linked to.

/** @typedef {(typeof loops)[number]} Loop */
/** @typedef {{ title: string, text: (l: Loop) => string, key?: (l: Loop) => string | number }} Column */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const control = (/** @type {string} */ id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));

/** @type {import("./data.d.ts").Page} */
const page = JSON.parse(byId("data").textContent);
const { totals, grades, explanations, compared, notes = [], errors = [], files = [], changes = [], limits = [] } = page;

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
const element = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};

/** @param {string} text */
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
/** @param {string} text */
const item = (text) => element("li", {}, ...prose(text));
/** @type {(view: string, state: Record<string, string | number>) => string} */
const link = (view, state) => `#${view}?${new URLSearchParams(Object.entries(state).map((pair) => pair.map(String)))}`;
/** @param {number | undefined} n */
const number = (n) => n?.toLocaleString("en") ?? "";
/** @type {(n: number, noun: string) => string} */
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
/** @param {number | undefined} fraction */
const percent = (fraction) => (fraction ? `${(100 * fraction).toFixed(1)}%` : "");

const loops = (page.loops ?? []).map((row, index) => {
  const path = files[row.file]?.name;
  const place = `${path}:${row.line}`;
  const words = `${place} ${row.function} ${row.summary}`.toLowerCase();
  return { ...row, path, place, words, link: link("source", { file: row.file, line: row.line, loop: index }) };
});

const meanings = {
  done: "vector code, a hardware loop, a library call, or fully unrolled",
  partly: "in some copies only, under a condition, or with a warning",
  refused: "the compiler tried, and something stopped it",
  neutral: "outer loops, dead code, or a pass that is switched off",
};

function drawOverview() {
  byId("headline").append(`${count(totals.loops, "loop")} in ${count(totals.files, "file")}`);
  for (const grade of grades) {
    const n = totals.outcomes[grade] ?? 0;
    const target = { className: grade, href: link("loops", { grade }) };
    if (n) byId("outcome-bar").append(element("a", { ...target, title: `${n} ${grade}`, style: `flex: ${n}` }));
    byId("outcome-cards").append(element("a", target, element("b", {}, `${number(n)} ${grade}`), meanings[grade]));
    byId("grade").append(new Option(grade));
  }
  const causes = totals.causes ?? [];
  const most = Math.max(...causes.map((cause) => cause.loops));
  for (const cause of causes) {
    const bar = element("span", { className: "bar", style: `width: ${(85 * cause.loops) / most}%` });
    byId("causes").append(
      element(
        "a",
        { href: link("loops", { cause: cause.name }) },
        cause.name,
        element("span", {}, bar, number(cause.loops)),
      ),
    );
    byId("cause").append(new Option(cause.name));
  }
  if (!causes.length) byId("causes").append("No loop was refused.");
  byId("notes").append(...notes.map(item));
  byId("errors").hidden = !errors.length;
  byId("error-list").append(...errors.map((text) => element("li", {}, text)));
}

// The loops come hottest first.
function drawTime() {
  const hottest = loops.filter((loop) => loop.time?.self).slice(0, 10);
  byId("time").hidden = !page.run;
  byId("outside").append(page.run ?? "");
  for (const { time, grade, link, place, summary, function: name } of hottest) {
    const bar = element("span", { className: "bar", style: `width: ${70 * (time?.self ?? 0)}%` });
    byId("hottest").append(
      element(
        "a",
        { className: grade, href: link },
        element("span", {}, `${place} in ${name}`),
        element("span", {}, bar, percent(time?.self)),
        element("span", { className: "faint", title: summary }, ...prose(summary)),
      ),
    );
  }
}

function drawChanges() {
  byId("changes-link").hidden = byId("since").hidden = !compared;
  byId("changes").append(element("ul", { className: "faint" }, ...limits.map(item)));
  for (const direction of ["lost", "gained", "changed"]) {
    const listed = changes.filter((change) => change.direction === direction);
    const title = `${number(listed.length)} ${direction}`;
    byId("since-cards").append(
      element("a", { className: listed.length ? direction : "neutral", href: "#changes" }, element("b", {}, title)),
    );
    byId("changes").append(element("h2", {}, title));
    for (const change of listed) {
      const href = link("source", { file: change.source, line: change.line });
      byId("changes").append(
        element(
          "a",
          { className: `change ${direction}`, href },
          element("b", {}, `${change.file}:${change.line}`),
          ` in ${change.function} · ${change.target}`,
          element("div", {}, ...prose(change.message)),
          element("div", { className: "faint" }, `was: ${change.before}`),
        ),
      );
    }
  }
}

const profiled = loops.some((loop) => loop.profile);
/** @type {Column[]} */
const profileColumns = [
  { title: "Hotness", text: (l) => number(l.profile?.hotness), key: (l) => l.profile?.hotness ?? -1 },
  { title: "Average trip", text: (l) => number(l.profile?.averageTrip), key: (l) => l.profile?.averageTrip ?? -1 },
];
/** @type {Column[]} */
const timeColumns = [
  { title: "Own time", text: (l) => percent(l.time?.self), key: (l) => l.time?.self ?? -1 },
  { title: "Total time", text: (l) => percent(l.time?.share), key: (l) => l.time?.share ?? -1 },
];
const figureColumns = [...(page.run ? timeColumns : []), ...(profiled ? profileColumns : [])];
/** @type {Column[]} */
const columns = [
  { title: "Loop", text: (l) => l.place, key: (l) => `${l.path}\0${String(l.line).padStart(9, "0")}` },
  { title: "Function", text: (l) => l.function },
  { title: "Outcome", text: (l) => l.grade, key: (l) => grades.indexOf(l.grade) },
  { title: "Verdict", text: (l) => l.summary },
  { title: "Trip count", text: (l) => l.trip },
  ...figureColumns,
];
const rowHeight = 28;
const controls = ["search", "grade", "cause"].map(control);
let sorted = loops;
let shown = loops;

// Only the rows in sight exist, so the table costs the same however long it is.
function drawRows() {
  const first = Math.max(0, Math.floor(byId("scroller").scrollTop / rowHeight) - 10);
  const visible = shown.slice(first, first + Math.ceil(innerHeight / rowHeight) + 20);
  byId("rows").style = `height: ${shown.length * rowHeight}px; padding-top: ${first * rowHeight}px`;
  byId("rows").replaceChildren(
    ...visible.map((loop) =>
      element(
        "a",
        { className: `row ${loop.grade}`, href: loop.link },
        ...columns.map(({ text }) => element("span", { title: text(loop) }, text(loop))),
      ),
    ),
  );
}

function filterRows() {
  const [grade, cause] = [control("grade").value, control("cause").value];
  const words = control("search").value.toLowerCase().split(/\s+/);
  shown = sorted.filter(
    (l) =>
      (!grade || l.grade === grade) &&
      (!cause || l.causes?.includes(cause)) &&
      words.every((word) => l.words.includes(word)),
  );
  byId("count").textContent = `${number(shown.length)} of ${count(loops.length, "loop")}`;
  byId("scroller").scrollTop = 0;
  drawRows();
}

/** @param {Column} column */
function sortButton({ title, text, key = text }) {
  const button = element("button", {}, title);
  button.onclick = () => {
    const order = button.dataset.order === "1" ? -1 : 1;
    for (const other of byId("columns").children) other.removeAttribute("data-order");
    button.dataset.order = String(order);
    const keyed = loops.map((loop) => ({ loop, key: key(loop) }));
    sorted = keyed.sort((a, b) => order * (Number(a.key > b.key) - Number(a.key < b.key))).map(({ loop }) => loop);
    filterRows();
  };
  return button;
}

function setUpTable() {
  byId("columns").append(...columns.map(sortButton));
  byId("scroller").onscroll = window.onresize = drawRows;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("filters").oninput = () => {
    history.replaceState(null, "", link("loops", Object.fromEntries(controls.map(({ id, value }) => [id, value]))));
    filterRows();
  };
}

const keywords =
  "auto bool break case char class const constexpr continue default do double else enum extern float for goto if inline int long " +
  "namespace register restrict return short signed sizeof static struct switch template typedef typename union unsigned using void volatile while";
const tokens = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<literal>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w.]*)`,
    String.raw`(?<directive>#[ \t]*\w+)`,
    String.raw`(?<keyword>\b(?:${keywords.replaceAll(" ", "|")})\b)`,
  ].join("|"),
  "g",
);

/** @param {string} text */
function highlight(text) {
  /** @type {HTMLElement[]} */
  const lines = [];
  const newLine = () => {
    const line = element("div", { className: "line" });
    line.dataset.number = String(lines.push(line));
  };
  /** @type {(piece: string, className?: string) => void} */
  const add = (piece, className) => {
    for (const [i, part] of piece.split("\n").entries()) {
      if (i) newLine();
      if (part) lines.at(-1)?.append(className ? element("span", { className }, part) : part);
    }
  };
  newLine();
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    add(text.slice(end, match.index));
    add(match[0], Object.entries(match.groups ?? {}).find(([, part]) => part)?.[0]);
    end = match.index + match[0].length;
  }
  add(text.slice(end));
  return lines;
}

/** @type {{ file: number, lines: HTMLElement[] }} */
let drawn = { file: -1, lines: [] };

/** @param {number} file */
function drawFile(file) {
  const text = files[file]?.text;
  const lines = text ? highlight(text.replace(/\r\n?/g, "\n")) : [];
  byId("code").replaceChildren(
    lines.length
      ? ""
      : element("p", { className: "verdict neutral" }, "The source was not at hand when this report was written."),
  );
  for (const line of lines) byId("code").append(line);
  for (const loop of loops.filter((l) => l.file === file)) {
    const line = lines[loop.line - 1];
    const indent = line?.textContent.match(/^\s*/)?.[0].replaceAll("\t", "    ").length ?? 0;
    const verdict = element(
      "a",
      { className: `verdict ${loop.grade}`, href: loop.link, style: `--indent: ${indent}` },
      line ? "" : `line ${loop.line}: `,
      loop.time?.text ? `${loop.time.text} · ` : "",
      loop.summary,
    );
    byId("code").insertBefore(verdict, line ?? null);
  }
  drawn = { file, lines };
}

// The manual's sections are paragraphs and fenced code under one heading.
/** @param {string} cause */
function manualSection(cause) {
  const section = explanations[cause];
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

/** @param {Loop} loop */
function drawStory(loop) {
  byId("story").replaceChildren(element("h2", {}, `${loop.place} in ${loop.function}`));
  for (const { Title, Text, Items } of loop.story) {
    byId("story").append(
      element("p", {}, element("b", {}, ...prose(Title)), " ", ...prose(Text)),
      element("ul", {}, ...(Items ?? []).map(item)),
    );
  }
  byId("story").append(...(loop.causes ?? []).map(manualSection));
}

/**
 * @param {URLSearchParams} state
 * @param {boolean} entering
 */
function showSource(state, entering) {
  const [file, line] = [Number(state.get("file")), Number(state.get("line"))];
  const loop = loops[Number(state.get("loop") ?? -1)] ?? loops.find((l) => l.file === file && l.line === line);
  if (drawn.file !== file) drawFile(file);
  byId("code").querySelector(".chosen")?.classList.remove("chosen");
  drawn.lines[line - 1]?.classList.add("chosen");
  drawn.lines[line - 1]?.scrollIntoView({ block: entering ? "center" : "nearest", inline: "start" });
  if (loop) drawStory(loop);
  else byId("story").replaceChildren();
}

/** @param {URLSearchParams} state */
function showTable(state) {
  const unchanged =
    byId("count").textContent && controls.every((control) => control.value === (state.get(control.id) ?? ""));
  for (const control of controls) control.value = state.get(control.id) ?? "";
  if (unchanged) drawRows();
  else filterRows();
}

function route() {
  const [name = "", query] = location.hash.slice(1).split("?");
  const view = ["loops", "changes", "source"].includes(name) ? name : "overview";
  const entering = Boolean(byId(view).hidden);
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== view;
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = String(tab.getAttribute("href") === `#${view}`);
  if (view === "loops") showTable(new URLSearchParams(query));
  if (view === "source") showSource(new URLSearchParams(query), entering);
}

drawOverview();
drawTime();
drawChanges();
setUpTable();
window.onhashchange = route;
route();
