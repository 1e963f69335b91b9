import { byId, element, item, link, number, percent, prose } from "./dom.js";
import { loops, page } from "./report.js";

const meanings = {
  done: "vector code, a hardware loop, a library call, or fully unrolled",
  partly: "in some copies only, under a condition, or with a warning",
  refused: "the compiler tried, and something stopped it",
  neutral: "outer loops, dead code, or a pass that is switched off",
};

function drawOutcomes() {
  for (const grade of page.grades) {
    const n = page.totals.outcomes[grade] ?? 0;
    const target = { className: grade, href: link("loops", { grade }) };
    if (n) byId("outcome-bar").append(element("a", { ...target, title: `${n} ${grade}`, style: `flex: ${n}` }));
    byId("outcome-cards").append(element("a", target, element("b", {}, `${number(n)} ${grade}`), meanings[grade]));
  }
}

function drawCauses() {
  const causes = page.totals.causes ?? [];
  const most = Math.max(...causes.map((cause) => cause.loops));
  for (const cause of causes) {
    const bar = element("span", { className: "bar", style: `width: ${(85 * cause.loops) / most}%` });
    const size = element("span", {}, bar, number(cause.loops));
    byId("causes").append(element("a", { href: link("loops", { cause: cause.name }) }, cause.name, size));
  }
  if (!causes.length) byId("causes").append(page.filter ? "None of these loops was refused." : "No loop was refused.");
}

// Each place's time counts once, under its first target that has any. A macro's loops have one place, and so have twins.
const timed = [
  ...Map.groupBy(
    loops.filter((l) => l.time?.self),
    (l) => l.time?.place,
  ).values(),
].flatMap((place) =>
  place.slice(0, 1).map((first) => {
    const sharing = place.filter((l) => l.target === first.target);
    const grade = sharing.every((l) => l.grade === first.grade) ? first.grade : "partly";
    const functions = new Set(sharing.map((l) => l.function));
    const summaries = new Set(sharing.map((l) => l.summary));
    return { ...first, grade, function: [...functions].join(" or "), summary: [...summaries].join("; ") };
  }),
);

function drawTimeByOutcome() {
  const parts = page.grades.map((grade) => ({
    share: timed.filter((l) => l.grade === grade).reduce((sum, l) => sum + (l.time?.self ?? 0), 0),
    words: grade === "partly" ? "in partly done loops" : `in ${grade} loops`,
    target: { className: grade, href: link("loops", { grade }) },
  }));
  const rest = 1 - parts.reduce((sum, part) => sum + part.share, 0);
  const elsewhere = { share: rest, words: "elsewhere", target: { className: "elsewhere" } };
  for (const { share, words, target } of [...parts, elsewhere].filter((part) => part.share >= 0.0005)) {
    byId("time-bar").append(
      element("a", { ...target, title: `${percent(share)} ${words}`, style: `flex: ${100 * share}` }),
    );
    byId("time-cards").append(element("a", target, element("b", {}, percent(share)), words));
  }
}

// The loops come hottest first.
function drawHottest() {
  for (const loop of timed.slice(0, 10)) {
    const bar = element("span", { className: "bar", style: `width: ${55 * (loop.time?.self ?? 0)}%` });
    byId("hottest").append(
      element(
        "a",
        { className: loop.grade, href: loop.link },
        element("span", { title: loop.place }, `${loop.shortPlace} in ${loop.function}`),
        element("span", {}, bar, percent(loop.time?.self)),
        element("span", { className: "faint", title: loop.summary }, ...prose(loop.summary)),
      ),
    );
  }
}

export function drawOverview() {
  byId("headline").append(page.headline);
  byId("filter").hidden = !page.filter;
  byId("filter").append("This report has only the loops that pass ", element("code", {}, page.filter ?? ""), ".");
  byId("errors").hidden = !page.errors;
  byId("error-list").append(...(page.errors ?? []).map((text) => element("li", {}, text)));
  byId("time").hidden = !page.run;
  byId("outside").append(page.run ?? "");
  drawTimeByOutcome();
  drawHottest();
  drawOutcomes();
  drawCauses();
  byId("notes").append(...(page.notes ?? []).map(item));
}
