// A word's senses and its graph. The server draws the graph; this makes it answer to the user.

import { edgeName, relationName, showEvidence } from "./evidence.js";
import { $, bar, counted, fetcher, h, outside, showProblem, wordLink } from "./page.js";

const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", s: "adjective", r: "adverb" };
const fetchWord = fetcher();
let shown = null; // the word, the width of its graph, and what the server said

const isNew = (row) => row.origin !== "wordnet";
const isAfter = () => $("#moment input:checked").value === "after";
const isVisible = (row) => isAfter() || !isNew(row);
// On a phone the graph's pane may be hidden, and then has no width of its own.
const graphWidth = () => Math.round($("#graph").clientWidth || $("main").clientWidth - 50);

/** Shows a word, or with null only drops the request for the last one. */
export async function showWord(word) {
  if (word === null) return fetchWord(null);
  $("#word").setAttribute("aria-busy", true);
  if (await load(word)) {
    listSenses();
    $("#word h1").focus({ preventScroll: true });
  }
}

async function load(word) {
  const width = graphWidth();
  try {
    const answer = await fetchWord(`/api/word?${new URLSearchParams({ q: word, width })}`);
    if (!answer) return false;
    shown = { word, width, ...answer };
  } catch (error) {
    $("#word").hidden = true;
    showProblem(error.message);
    return false;
  }
  $("#word").removeAttribute("aria-busy");
  drawGraph();
  return true;
}

function listSenses() {
  const senses = shown.senses.filter(isVisible);
  const added = senses.filter(isNew).length;
  $("#word h1").textContent = shown.senses[0].word;
  $("#tally").replaceChildren(counted(senses.length, "sense"), added ? `, ${added} new` : "",
    ...shown.senses[0].other_words.flatMap((word) => [" · also a form of ", wordLink(word, word)]));
  $("#senses").replaceChildren(...senses.map(senseCard));
}

function senseCard(sense) {
  const edges = sense.edges.filter(isVisible);
  const usage = sense.usage >= 0.005 ? `${Math.round(100 * sense.usage)}%` : "<1%";
  return h(`li.card.${isNew(sense) ? "new" : "old"}`, { id: `sense-${sense.id}` },
    h("h2", {}, sense.lemmas.join(", "), " ",
      h("span.faint", {}, PARTS_OF_SPEECH[sense.pos]), " ",
      isNew(sense) && h("span.badge", {}, "new")),
    isAfter() && sense.usage !== null &&
      h("p.usage", {}, bar(sense.usage, "usage"), h("span", {}, `${usage} of uses`)),
    h("p", {}, sense.definition),
    (sense.examples ?? []).slice(0, 2).map((example) => h("p.example.faint", {}, example)),
    h("p.facts.faint", {},
      h("a", { href: `/synset/${sense.id}` }, sense.id),
      isAfter() && sense.title && h("span", {}, "article: ", outside(sense.url, sense.title)),
      sense.confidence !== null && h("span", {}, `confidence ${sense.confidence.toFixed(2)}`)),
    edges.length && h("details", {},
      h("summary", {}, counted(edges.length, "edge")),
      edges.map((edge) => edgeRow(sense, edge))));
}

function edgeRow(sense, edge) {
  const click = () => showEvidence(sense, edge);
  return h(`button.edge.${isNew(edge) ? "new" : "old"}`, { type: "button", click },
    h("span.faint", {}, relationName(edge)),
    h("span", {}, edgeName(edge), " ", isNew(edge) && h("span.badge", {}, "new")),
    isAfter() && bar(edge.weight, `weight ${edge.weight?.toFixed(2)}`));
}

function drawGraph() {
  const text = isAfter() ? shown.after : shown.before;
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const group of svg.querySelectorAll("[data-sense]")) {
    const sense = shown.senses[group.dataset.sense];
    asButton(group.querySelector(".sense"), () => reveal(sense));
    for (const line of group.querySelectorAll("[data-edge]")) {
      asButton(line, () => showEvidence(sense, sense.edges[line.dataset.edge]));
    }
  }
  $("#graph").replaceChildren(svg);
}

function asButton(element, act) {
  element.setAttribute("tabindex", 0);
  element.setAttribute("role", "button");
  element.addEventListener("click", act);
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      act();
    }
  });
}

function reveal(sense) {
  $("#pane input[value=senses]").checked = true;
  const card = document.getElementById(`sense-${sense.id}`);
  card.querySelector("details")?.setAttribute("open", "");
  card.querySelector("summary")?.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

$("#moment").addEventListener("change", () => {
  listSenses();
  drawGraph();
});

addEventListener("resize", () => {
  const isSettled = shown && !$("#word").hidden && !$("#word").hasAttribute("aria-busy");
  if (isSettled && Math.abs(graphWidth() - shown.width) > 40) load(shown.word);
});
