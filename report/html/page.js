// Draws the report. The address holds the state, so Back works and any view can be linked to.

import { drawChanges } from "./changes.js";
import { byId } from "./dom.js";
import { drawOverview } from "./overview.js";
import { showSource } from "./source.js";
import { setUpTable, showTable } from "./table.js";

function route() {
  const [name = "", query] = location.hash.slice(1).split("?");
  const view = ["loops", "changes", "source"].includes(name) ? name : "overview";
  const entering = Boolean(byId(view).hidden);
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== view;
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = String(tab.id === `${view}-link`);
  let focused;
  if (view === "loops") focused = showTable(new URLSearchParams(query));
  if (view === "source") focused = showSource(new URLSearchParams(query), entering);
  // The link that was followed is hidden by now.
  (focused ?? byId(view)).focus({ preventScroll: true });
}

drawOverview();
drawChanges();
setUpTable();
window.onhashchange = route;
route();
