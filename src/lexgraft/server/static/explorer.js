// Chooses the view from the address, so that every view can be linked to and Back works.

import { showEditor } from "./editor.js";
import { $, showProblem } from "./page.js";
import { showWord } from "./word.js";

function show() {
  const asked = new URLSearchParams(location.search);
  const word = asked.get("word");
  const view = asked.has("query") ? "editor" : word ? "word" : "home";
  for (const section of document.querySelectorAll("main > section")) {
    section.hidden = section.id !== view;
  }
  $("#evidence").close();
  showProblem(null);
  document.title = [{ editor: "SPARQL", word }[view], "lexgraft"].filter(Boolean).join(" · ");
  showWord(view === "word" ? word : null);
  if (view === "editor") showEditor(asked.get("query"));
}

function go(address) {
  history.pushState(null, "", address);
  scrollTo(0, 0);
  show();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (isPlain && link?.origin === location.origin && link.pathname === "/") {
    event.preventDefault();
    go(link.href);
  }
});

$("#search").addEventListener("submit", (event) => {
  event.preventDefault();
  go(`/?${new URLSearchParams(new FormData(event.target))}`);
});

addEventListener("popstate", show);
show();
