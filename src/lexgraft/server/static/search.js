// The search box, which offers words as you type.

import { $, counted, fetcher, h } from "./page.js";

const form = $("#search");
const input = form.elements.word;
const list = $("#suggestions");
const fetchWords = fetcher();
let words = [];
let chosen = -1;

function offer(found) {
  words = found;
  list.replaceChildren(...words.map(option));
  list.hidden = !words.length;
  input.setAttribute("aria-expanded", !list.hidden);
  choose(-1);
}

function option({ word, senses, new: added }, place) {
  const mousedown = (event) => {
    event.preventDefault();
    input.value = word;
    form.requestSubmit();
  };
  return h("li", { id: `suggestion-${place}`, role: "option", mousedown },
    h("span", {}, word),
    added && h("span.badge", {}, `${added} new`),
    h("span.faint", {}, counted(senses, "sense")));
}

function choose(place) {
  chosen = place;
  [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === place));
  input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
}

function close() {
  fetchWords(null);
  offer([]);
}

input.addEventListener("input", async () => {
  if (!input.value.trim()) return close();
  choose(-1);
  const found = await fetchWords(`/api/words?${new URLSearchParams({ q: input.value })}`)
    .catch(() => []);
  if (found) offer(found);
});

input.addEventListener("keydown", (event) => {
  if (event.key === "ArrowDown" && words.length) choose((chosen + 1) % words.length);
  else if (event.key === "ArrowUp" && words.length) choose((chosen < 1 ? words.length : chosen) - 1);
  else if (event.key === "Escape" && words.length) close();
  else {
    if (event.key === "Enter" && chosen >= 0) input.value = words[chosen].word;
    return;
  }
  event.preventDefault();
});

input.addEventListener("blur", close);
form.addEventListener("submit", close);

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (event.key === "/" && !isTyping) {
    event.preventDefault();
    input.focus();
    input.select();
  }
});
