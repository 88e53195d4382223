// A pasted text, with the sense of each of its words.

import { amend, asked } from "./address.js";
import {
  PARTS_OF_SPEECH, age, badge, isNew, senseAddress, senseLink, wordAddress,
} from "./links.js";
import { $, counted, fetcher, h, submitOnControlEnter } from "./page.js";

const form = $("#text form");
const status = form.querySelector("output");
const fetchSenses = fetcher();
const card = h("span.card.chosen", { role: "status" });

export async function showText(isShown) {
  clear();
  if (!isShown) return null;
  const text = (form.elements.text.value = asked("text"));
  if (text.trim() && !asked("draft")) await read(text);
  return "Senses of a text";
}

function clear() {
  fetchSenses(null);
  status.value = "";
  $("#reading").replaceChildren();
}

async function read(text) {
  status.value = "Reading…";
  try {
    const answer = await fetchSenses("/api/text", { method: "POST", body: text });
    if (answer) present(text, answer);
  } catch (error) {
    status.value = "";
    $("#reading").replaceChildren(h("p.problem", { role: "alert" }, error.message));
  }
}

function present(text, { mentions, synsets }) {
  const known = mentions.filter(({ id }) => id);
  const added = known.filter(({ id }) => isNew(synsets[id])).length;
  const firsts = new Map(known.toReversed().map((mention) => [mention.id, mention]));
  const rows = known.filter((one) => firsts.get(one.id) === one).map((mention) =>
    h("li", {}, description(mention, synsets[mention.id])));
  status.value = `${counted(known.length, "word")} with a sense, ${added} with a new one`;
  $("#reading").replaceChildren(
    h("figure.card", {}, h("p.marked", {}, marked(text, mentions, synsets)),
      h("figcaption.faint", {},
        h("span.key.old", {}, "in the wordnet"), h("span.key.new", {}, "new"),
        h("span.key.none", {}, "no sense fits"), "Choose a word for its sense.")),
    h("ul.card", { "aria-label": "The senses", ...(!rows.length && { hidden: "" }) }, rows));
  $(`#reading [data-start="${Number(asked("at") ?? NaN)}"]`)?.click();
}

function marked(text, mentions, synsets) {
  const characters = [...text]; // the server counts an emoji as one, and a string as two
  const between = (start, end) => characters.slice(start, end).join("");
  const pieces = mentions.flatMap((mention, at) =>
    [between(mentions[at - 1]?.end ?? 0, mention.start), mark(mention, synsets[mention.id])]);
  return [...pieces, between(mentions.at(-1)?.end ?? 0)];
}

/** The card follows its word in the page, so that Tab goes on into it. */
function mark(mention, synset) {
  function click() {
    const wasChosen = button.getAttribute("aria-expanded") === "true";
    $("#reading [aria-expanded=true]")?.setAttribute("aria-expanded", false);
    button.setAttribute("aria-expanded", !wasChosen);
    amend({ at: wasChosen ? null : mention.start });
    if (wasChosen) return card.remove();
    const word = synset ? mention.lemma : mention.text;
    card.replaceChildren(description(mention, synset), h("span.chips", {},
      synset && h("a", { href: senseAddress(synset, word) }, "Go to this sense"),
      h("a", { href: wordAddress(word) }, `Look up ${word}`),
      h("button.quiet", { type: "button", click: () => click(button.focus()) }, "Close")));
    button.after(card);
  }
  const button = h(`button.mention.${synset ? age(synset) : "none"}`, {
    type: "button", title: synset?.definition ?? "", "data-start": mention.start,
    "aria-expanded": false, click,
  }, mention.text);
  return button;
}

function description({ text, lemma, pos, confidence }, synset) {
  if (!synset) return h("span", {}, `No sense in this build fits “${text}” here.`);
  return h("span", {}, h("strong", {}, senseLink(synset, lemma)), " ",
    h("span.faint", {}, `${PARTS_OF_SPEECH[pos]}, confidence ${confidence.toFixed(2)}`), " ",
    badge(synset), h("br"), synset.definition);
}

form.elements.text.addEventListener("input", ({ target }) => {
  clear();
  amend({ text: target.value, draft: 1, at: null }, { step: !asked("draft") && !!asked("text") });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  amend({ draft: null });
  read(form.elements.text.value);
});
addEventListener("keydown", ({ key }) => key === "Escape" && $("#reading .chosen button")?.click());
submitOnControlEnter(form);
