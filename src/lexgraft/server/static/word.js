// A word's senses, or one sense with its path from the root.

import { amend, asked, enlist, here, isListed } from "./address.js";
import { edgeList } from "./edges.js";
import { drawGraph, graphWidth } from "./graph.js";
import {
  PARTS_OF_SPEECH, age, badge, isAfter, isNew, isVisible, senseAddress, senseLink, wordAddress,
} from "./links.js";
import { $, bar, counted, fetcher, h, outside, settings, showProblem } from "./page.js";

const section = $("#word");
const fetchWord = fetcher();
let shown = null; // what the server said, and the width that it drew for

export async function showWord(isShown) {
  if (!isShown) return fetchWord((shown = null));
  $(`#moment [value=${isAfter() ? "after" : "before"}]`).checked = true;
  $(`#pane [value=${asked("pane") === "graph" ? "graph" : "senses"}]`).checked = true;
  section.setAttribute("aria-busy", true);
  section.classList.toggle("empty", !shown);
  const word = asked("word");
  try {
    const answer = await load();
    if (!answer) return null;
    if (answer.guesses) return offerGuesses(word, answer.guesses);
    shown = answer;
  } catch (error) {
    return refuse(word, error.message);
  }
  section.removeAttribute("aria-busy");
  section.classList.remove("empty");
  present();
  return $("#word h1").textContent;
}

async function load() {
  const width = graphWidth();
  const fields = { q: asked("word") ?? "", sense: asked("sense") ?? "", width };
  const answer = await fetchWord(`/api/word?${new URLSearchParams(fields)}`);
  return answer && { width, ...answer };
}

function refuse(word, message) {
  shown = null;
  section.hidden = true;
  showProblem(message);
  return word;
}

function offerGuesses(word, guesses) {
  refuse(word, `“${word}” is not in this build. Did you mean:`);
  const links = guesses.map((guess) => h("a", { href: wordAddress(guess) }, guess));
  $("#problem").append(h("span.chips", {}, links));
  return word;
}

function present() {
  const [first, ...others] = shown.senses;
  const senses = shown.senses.filter(isVisible);
  const isSingle = !others.length;
  const spellings = new Set(shown.senses.map(lemmaOf));
  $("#word h1").textContent = spellings.size === 1 ? lemmaOf(first) : first.word;
  section.classList.toggle("absent", !senses.length);
  $("#tally").replaceChildren(...tally(senses).filter(Boolean));
  $("#paths").replaceChildren(...(senses.length ? shown.paths : []).map(pathLine));
  $("#senses").replaceChildren(
    ...(senses.length ? senses.map((sense) => senseCard(sense, isSingle)) : [onlyInBuild()]));
  drawGraph(shown);
}

const lemmaOf = ({ lemmas, word }) => lemmas.find((one) => one.toLowerCase() === word) ?? word;

function tally(senses) {
  const { word, other_words: others } = shown.senses[0];
  const link = (one, text = one) => h("a", { href: wordAddress(one) }, text);
  const all = shown.homonyms[isAfter() ? "after" : "before"];
  const added = senses.filter(isNew).length;
  const part = senses.length ? `${senses.length} of the` : "See the";
  return [
    ...(shown.form ? [h("em", {}, shown.form), " is a form of ", link(word), " · "] : []),
    senses.length < all
      ? link(word, `${part} ${counted(all, "sense")} of ${word}`)
      : counted(senses.length, "sense"),
    added && (senses.length < all ? "" : `, ${added} new`),
    ...others.flatMap((other) => [" · also a form of ", link(other)]),
  ];
}

function pathLine(path) {
  const steps = path.map((id) => shown.synsets[id]).filter(isVisible);
  return h("ol", {}, steps.map((synset) => h(`li.${age(synset)}`, {}, senseLink(synset))),
    h("li", { "aria-current": "page" }, lemmaOf(shown.senses[0])));
}

function onlyInBuild() {
  const what = shown.homonyms.before ? "this sense of " : "";
  return h("li.card", {},
    `${settings.wordnet} does not have ${what}“${lemmaOf(shown.senses[0])}”. `,
    "Only this build does: ", h("a", { href: here({ moment: null }) }, "see it under After"), ".");
}

function senseCard(sense, isSingle) {
  const edges = sense.edges.filter(isVisible);
  const usage = sense.usage >= 0.005 ? `${Math.round(100 * sense.usage)}%` : "<1%";
  const lemmas = (isAfter() ? sense.lemmas : sense.old_lemmas).join(", ");
  const list = () => edgeList(sense.id, edges, shown.synsets, isSingle);
  return h(`li.card.${age(sense)}`, { id: `sense-${sense.id}` },
    h("h2", {}, isSingle ? lemmas : h("a", { href: senseAddress(sense, lemmaOf(sense)) }, lemmas),
      " ", h("span.faint", {}, PARTS_OF_SPEECH[sense.pos]), " ", badge(sense)),
    isAfter() && sense.usage !== null &&
      h("p.usage", {}, bar(sense.usage, "usage"), h("span", {}, `${usage} of uses`)),
    h("p", {}, sense.definition),
    (sense.examples ?? []).slice(0, 2).map((example) => h("p.example.faint", {}, example)),
    h("p.facts.faint", {},
      h("a", { href: `/synset/${sense.id}`, title: "As linked data" }, sense.id),
      isAfter() && sense.title && h("span", {}, "article: ", outside(sense.url, sense.title)),
      sense.confidence !== null && h("span", {}, `confidence ${sense.confidence.toFixed(2)}`)),
    edges.length && (isSingle ? list() : folded(sense.id, counted(edges.length, "edge"), list())));
}

function folded(id, name, list) {
  // The toggle event comes later, and also for a list that the address has opened.
  const click = () => enlist("open", id, !details.open);
  const details = h("details", {}, h("summary", { click }, name), list);
  details.open = isListed("open", id);
  return details;
}

for (const [name, usual] of [["moment", "after"], ["pane", "senses"]]) {
  $(`#${name}`).addEventListener("change", ({ target: { value } }) => {
    amend({ [name]: value === usual ? null : value });
    if (shown) present();
  });
}

addEventListener("resize", async () => {
  const isSettled = shown && !section.hasAttribute("aria-busy");
  if (!isSettled || Math.abs(graphWidth() - shown.width) <= 40) return;
  const answer = await load().catch(() => null);
  if (answer?.senses) drawGraph((shown = answer));
});
