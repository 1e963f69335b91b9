// The report's data. A link names a loop by what it is, so that it holds after the report is written again.

import { byId, link } from "./dom.js";

/** @type {import("./data.d.ts").Page} */
export const page = JSON.parse(byId("data").textContent);
export const files = page.files ?? [];

/** @param {import("./data.d.ts").Identity & { line: number, digest?: string | undefined }} entry */
function locate({ file, loop, target, line, digest = "" }) {
  const path = files[file]?.name ?? "";
  const nameStart = path.lastIndexOf("/") + 1;
  return {
    path,
    place: `${path}:${line}`,
    folder: path.slice(0, nameStart),
    name: path.slice(nameStart),
    shortPlace: `${path.slice(nameStart)}:${line}`,
    link: link("source", { file: path, loop, target, text: digest }),
  };
}

export const loops = (page.loops ?? []).map((row) => {
  const located = locate(row);
  return { ...row, ...located, words: `${located.place} ${row.function} ${row.summary}`.toLowerCase() };
});

/** @param {import("./data.d.ts").Identity} entry */
const keyOf = ({ file, loop, target }) => `${file} ${loop} ${target}`;
const digests = new Map(loops.map((loop) => [keyOf(loop), loop.digest]));
export const changes = (page.changes ?? []).map((change) => ({
  ...change,
  ...locate({ ...change, digest: digests.get(keyOf(change)) }),
}));

/** @typedef {(typeof loops)[number]} Loop */
