// Chooses the view from the address, so that every view can be linked to and Back works.

import { asked, follow, go, isOurs, openEdge } from "./address.js";
import { showEditor } from "./editor.js";
import { showEvidence } from "./evidence.js";
import { wordAddress } from "./links.js";
import { $, showProblem } from "./page.js";
import { showText } from "./text.js";
import { showWord } from "./word.js";

// Each is told whether it is the view, since it must else drop its request. It gives its title.
const VIEWS = { editor: showEditor, text: showText, word: showWord, home: () => null };
let title = null;
let turn = 0;

function chosenView() {
  if (asked("query") !== null || asked("sparql") !== null) return "editor";
  if (asked("text") !== null) return "text";
  return asked("word") || asked("sense") ? "word" : "home";
}

async function showView() {
  const view = chosenView();
  for (const section of document.querySelectorAll("main > section")) {
    section.hidden = section.id !== view;
  }
  showProblem(null);
  $("#search").elements.word.value = view === "word" ? asked("word") ?? "" : "";
  for (const name in VIEWS) if (name !== view) VIEWS[name](false);
  title = (await VIEWS[view](true)) ?? null;
}

async function show(isNew) {
  const own = ++turn;
  const edge = showEvidence(chosenView() === "editor" ? null : asked("edge"));
  const entitle = (words) => {
    if (own === turn) document.title = [words, "lexgraft"].filter(Boolean).join(" · ");
  };
  if (isNew) await showView();
  entitle(title);
  edge.then((words) => words && entitle(words));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || event.defaultPrevented) return;
  const address = link.getAttribute("href");
  if (!isOurs(address)) return;
  event.preventDefault();
  link.focus({ preventScroll: true }); // Safari does not, and Back returns to what had focus
  if (link.dataset.opens) openEdge(link.dataset.opens);
  else go(address);
});

$("#search").addEventListener("submit", (event) => {
  event.preventDefault();
  go(wordAddress(event.target.elements.word.value));
});

follow(show);
