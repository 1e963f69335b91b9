// The report's data. A link names a loop by what it is, so that it holds after the report is written again.

import { byId, link } from "./dom.js";

/** @type {import("./data.d.ts").Page} */
export const page = JSON.parse(byId("data").textContent);
export const files = page.files ?? [];

/** @param {import("./data.d.ts").Identity & { line: number }} entry */
function locate({ file, loop, target, line }) {
  const path = files[file]?.name ?? "";
  const nameStart = path.lastIndexOf("/") + 1;
  return {
    path,
    place: `${path}:${line}`,
    folder: path.slice(0, nameStart),
    name: path.slice(nameStart),
    shortPlace: `${path.slice(nameStart)}:${line}`,
    link: link("source", { file: path, loop, target }),
  };
}

export const loops = (page.loops ?? []).map((row) => {
  const located = locate(row);
  return { ...row, ...located, words: `${located.place} ${row.function} ${row.summary}`.toLowerCase() };
});
export const changes = (page.changes ?? []).map((change) => ({ ...change, ...locate(change) }));

/** @typedef {(typeof loops)[number]} Loop */
