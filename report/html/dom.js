// Everything from the data goes into text nodes, never into markup.

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const control = (/** @type {string} */ id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
export const element = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};

/** @param {string} text */
export const prose = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
/** @param {string} text */
export const item = (text) => element("li", {}, ...prose(text));
/** @type {(view: string, state: Record<string, string>) => string} */
export const link = (view, state) =>
  `#${view}?${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
/** @param {number | undefined} n */
export const number = (n) => n?.toLocaleString("en") ?? "";
/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
/** @param {number | undefined} fraction */
export const percent = (fraction) => (fraction ? `${(100 * fraction).toFixed(1)}%` : "");
