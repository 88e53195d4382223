// The dialog that edits a definition, lemmas and a comment. What is typed outlasts a reload.

import { $ } from "/static/page.js";
import { nameOf } from "./card.js";

const form = $("#mender form");
const { description, lemmas, comment, curator } = form.elements;
let card;
let actions;

const draftKey = () => `draft ${card.id}`;

export function prepareMender(shown, given) {
  [card, actions] = [shown, given];
  const isSynset = card.form === "synset";
  $("#mender h2").textContent = `${isSynset ? "Edit" : "Comment on"} ${nameOf(card)}`;
  const values = {
    description: card.description,
    lemmas: card.lemmas.join("\n"),
    comment: card.marks.comment,
    curator: localStorage.curator,
    ...JSON.parse(sessionStorage[draftKey()] ?? "{}"),
  };
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value ?? "";
  for (const field of [description, lemmas]) field.disabled = field.parentNode.hidden = !isSynset;
  description.autofocus = isSynset;
  comment.autofocus = !isSynset;
  return $("#mender");
}

form.addEventListener("input", () => {
  sessionStorage[draftKey()] = JSON.stringify(Object.fromEntries(new FormData(form)));
});

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit();
  }
});

form.addEventListener("reset", () => {
  sessionStorage.removeItem(draftKey());
  actions.close();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const key = draftKey();
  localStorage.curator = curator.value.trim();
  const edits = card.form === "synset" && {
    description: description.value,
    new_lemmas: lemmas.value.split("\n").filter((line) => line.trim()).join(" | ") || "|",
  };
  const save = event.submitter?.value === "accept" ? actions.acceptWith : actions.saveEdits;
  if (await save({ comment: comment.value, ...edits })) sessionStorage.removeItem(key);
});
