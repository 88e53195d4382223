// The dialog that searches for a synset: a parent, a twin or a branch.

import { $, h } from "/static/page.js";
import { amend, asked } from "./address.js";
import { synsetLines } from "./card.js";
import { ask } from "./requests.js";

const input = $("#picker input");
const list = $("#found");
const status = $("#picker [role=status]");
let purpose;
let searching;
let found = [];
let chosen = 0;

/** It has a `title`, the `pos` and the synsets that it `admits`, its `offers`, and `pick`. */
export function preparePicker(next) {
  purpose = next;
  $("#picker h2").textContent = purpose.title;
  input.value = asked().get("q") ?? "";
  offer([], "");
  search();
  return $("#picker");
}

function search() {
  const q = input.value.trim();
  const query = new URLSearchParams({ q, ...(purpose.pos && { pos: purpose.pos }) });
  const latest = (searching = (q ? ask(`/api/search?${query}`) : purpose.offers())
    .then((synsets) => [synsets.filter(purpose.admits), q && "No synset that fits has this word."])
    .catch((error) => [[], error.message])
    .then((answer) => latest === searching && offer(...answer)));
}

function offer(synsets, ifNone) {
  found = synsets;
  list.replaceChildren(...found.map((one, place) =>
    h("li", { id: `found-${place}`, role: "option", click: () => purpose.pick(one) },
      synsetLines(one))));
  status.textContent = found.length ? "" : ifNone;
  choose(0);
}

function choose(place) {
  chosen = place;
  [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === place));
  input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  list.children[place]?.scrollIntoView({ block: "nearest" });
}

input.addEventListener("input", () => {
  amend({ q: input.value });
  search();
});

input.addEventListener("keydown", async (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  await searching; // or a quick Enter would pick from the list of the letters before
  if (!found.length) return;
  if (step) choose((chosen + step + found.length) % found.length);
  else purpose.pick(found[chosen]);
});
