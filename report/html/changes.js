import { byId, count, element, item, number, prose } from "./dom.js";
import { changes, page } from "./report.js";

/** @param {(typeof changes)[number]} change */
export const changeCard = (change) =>
  element(
    "a",
    { className: `change ${change.direction}`, href: change.link },
    element("b", {}, change.place),
    ` in ${change.function} · ${change.label}`,
    element("div", {}, ...prose(change.message)),
    element("div", { className: "faint" }, `was: ${change.before}`),
  );

/** @param {string} direction */
function drawDirection(direction) {
  const listed = changes.filter((change) => change.direction === direction);
  const isUnknown = direction === "lost" && page.totals.failed > 0;
  const title =
    isUnknown && !listed.length
      ? "Losses not known"
      : `${isUnknown ? "At least " : ""}${number(listed.length)} ${direction}`;
  const className = listed.length || isUnknown ? direction : "neutral";
  byId("since-cards").append(element("a", { className, href: "#changes" }, element("b", {}, title)));
  byId("changes").append(element("h2", {}, title));
  for (const change of listed) byId("changes").append(changeCard(change));
}

export function drawChanges() {
  byId("changes-link").hidden = byId("since").hidden = !page.compared;
  if (!page.compared) {
    byId("changes").append(
      element("p", {}, ...prose("Nothing was compared: this report was written without `--baseline`.")),
    );
    return;
  }
  if (page.totals.failed) {
    const failed = `${count(page.totals.failed, "file")} could not be analyzed, and so not compared.`;
    byId("changes").append(
      element("p", { className: "error" }, failed),
      element("ul", {}, ...(page.errors ?? []).map((text) => element("li", {}, text))),
    );
  }
  byId("changes").append(element("ul", { className: "faint" }, ...(page.limits ?? []).map(item)));
  for (const direction of ["lost", "gained", "changed"]) drawDirection(direction);
}
