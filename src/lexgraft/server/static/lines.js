// Line numbers beside the query. Its lines do not wrap, so a number to a line keeps them level.

import { $, h } from "./page.js";

const text = $("#code textarea");
const gutter = $("#gutter");

export function numberLines() {
  const count = text.value.split("\n").length;
  if (count !== gutter.children.length) {
    gutter.replaceChildren(...Array.from({ length: count }, (_, at) => h("div", {}, `${at + 1}`)));
  }
  gutter.scrollTop = text.scrollTop;
}

export function markLine(line) {
  gutter.querySelector(".faulty")?.classList.remove("faulty");
  gutter.children[line - 1]?.classList.add("faulty");
}

/** Selects what starts there, which shows the place better than a caret does. */
export function putCaret(line, column) {
  const lines = text.value.split("\n");
  const before = [...lines.slice(0, line - 1), [...lines[line - 1]].slice(0, column - 1).join("")];
  const start = before.join("\n").length;
  text.focus();
  text.setSelectionRange(start, start + text.value.slice(start).match(/^([\w:?$]+|.)?/)[0].length);
  text.scrollTop = gutter.children[line - 1].offsetTop - text.clientHeight / 2;
  text.scrollLeft = text.scrollWidth * column / Math.max(...lines.map((one) => one.length), 1) -
    text.clientWidth / 2;
}

text.addEventListener("input", numberLines);
text.addEventListener("scroll", numberLines);
