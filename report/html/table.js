import { byId, control, count, element, link, number, percent } from "./dom.js";
import { loops, page } from "./report.js";

/** @typedef {import("./report.js").Loop} TableLoop */
/** @typedef {{ title: string, text: (l: TableLoop) => string, key?: (l: TableLoop) => string | number }} Column */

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
/** @param {TableLoop} l */
const marksOf = (l) => [l.alarmed ? "warning" : "", l.fixes ? "fix" : ""].filter(Boolean);
/** @type {Column[]} */
const columns = [
  { title: "Loop", text: (l) => l.shortPlace, key: (l) => `${l.path}\0${String(l.line).padStart(9, "0")}` },
  { title: "Function", text: (l) => l.function },
  { title: "Outcome", text: (l) => l.grade, key: (l) => page.grades.indexOf(l.grade) },
  { title: "Verdict", text: (l) => l.summary },
  { title: "Marks", text: (l) => marksOf(l).join(", ") },
  { title: "Trip count", text: (l) => l.trip },
  ...figureColumns,
];

// The address has a value for each of these. The last two are hidden, and set by the columns' buttons.
const controls = ["search", "grade", "cause", "mark", "sort", "order"].map(control);
let shown = loops;
/** @type {Map<number, HTMLElement>} */
let drawnRows = new Map();
// Where the reader was when another view opened.
let lastSeen = { top: 0, row: -1 };

/** @type {(loop: TableLoop, index: number) => HTMLElement} */
function drawRow(loop, index) {
  const cells = columns.map(({ text }) => element("span", { title: text(loop) }, text(loop)));
  // Where there is too little room, the folder gives way first, and the line never.
  cells[0]?.replaceChildren(
    element("span", {}, loop.name),
    element("span", { className: "number" }, `:${loop.line} `),
    element("span", { className: "faint" }, loop.folder),
  );
  cells[0]?.setAttribute("title", loop.place);
  const row = element("a", { className: `row ${loop.grade}`, href: loop.link }, ...cells);
  row.onfocus = row.onclick = () => {
    lastSeen.row = index;
  };
  return row;
}

// Only the rows in sight exist, so the table costs the same however long it is.
// Those that stay are left in place, since one of them may have the focus.
function drawRows() {
  if (byId("loops").hidden) return;
  const spare = 10;
  const height = Number.parseInt(getComputedStyle(byId("rows")).getPropertyValue("--row-height"), 10);
  lastSeen.top = byId("scroller").scrollTop;
  const first = Math.max(0, Math.floor(lastSeen.top / height) - spare);
  const visible = shown.slice(first, first + Math.ceil(innerHeight / height) + 2 * spare);
  const rows = new Map(visible.map((loop, i) => [first + i, drawnRows.get(first + i) ?? drawRow(loop, first + i)]));
  for (const [index, row] of drawnRows) if (!rows.has(index)) row.remove();
  const firstKept = byId("rows").firstElementChild;
  let isAbove = true;
  for (const row of rows.values()) {
    if (row.isConnected) isAbove = false;
    else byId("rows").insertBefore(row, isAbove ? firstKept : null);
  }
  byId("rows").style = `height: ${shown.length * height}px; padding-top: ${first * height}px`;
  drawnRows = rows;
}

function sortedLoops() {
  const column = columns.find(({ title }) => title === control("sort").value);
  const order = control("order").value === "down" ? -1 : 1;
  for (const button of byId("columns").querySelectorAll("button"))
    button.dataset.order = button.textContent === column?.title ? String(order) : "";
  if (!column) return loops;
  const keyed = loops.map((loop) => ({ loop, key: (column.key ?? column.text)(loop) }));
  return keyed.sort((a, b) => order * (Number(a.key > b.key) - Number(a.key < b.key))).map(({ loop }) => loop);
}

function chooseRows() {
  const [grade, cause, mark] = [control("grade").value, control("cause").value, control("mark").value];
  const words = control("search").value.toLowerCase().split(/\s+/);
  shown = sortedLoops().filter(
    (l) =>
      (!grade || l.grade === grade) &&
      (!cause || l.causes?.includes(cause)) &&
      (!mark || marksOf(l).includes(mark)) &&
      words.every((word) => l.words.includes(word)),
  );
  const noun = page.totals.verdicts > page.totals.loops ? "verdict" : "loop";
  byId("count").textContent = `${number(shown.length)} of ${count(loops.length, noun)}`;
  const address = link("loops", Object.fromEntries(controls.map(({ id, value }) => [id, value])));
  history.replaceState(null, "", address);
  byId("loops-link").setAttribute("href", address);
  byId("rows").replaceChildren();
  drawnRows = new Map();
  lastSeen = { top: 0, row: -1 };
  byId("scroller").scrollTop = 0;
  drawRows();
}

/** @param {Column} column */
function sortButton({ title }) {
  const button = element("button", {}, title);
  button.onclick = () => {
    control("order").value = button.dataset.order === "1" ? "down" : "";
    control("sort").value = title;
    chooseRows();
  };
  return button;
}

export function setUpTable() {
  byId("grade").append(...page.grades.map((grade) => new Option(grade)));
  byId("cause").append(...(page.totals.causes ?? []).map((cause) => new Option(cause.name)));
  byId("columns").append(...columns.map(sortButton));
  byId("scroller").onscroll = window.onresize = drawRows;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("filters").oninput = chooseRows;
}

/**
 * Returns what is to have the focus.
 * @param {URLSearchParams} state
 */
export function showTable(state) {
  const isSame = byId("count").textContent && controls.every(({ id, value }) => value === (state.get(id) ?? ""));
  for (const each of controls) each.value = state.get(each.id) ?? "";
  if (isSame) {
    byId("scroller").scrollTop = lastSeen.top;
    drawRows();
  } else {
    chooseRows();
  }
  return drawnRows.get(lastSeen.row);
}
