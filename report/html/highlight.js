import { element } from "./dom.js";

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
export function highlight(text) {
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
