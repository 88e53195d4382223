// The form that narrows the list.

import { $, h } from "/static/page.js";
import { asked } from "./address.js";

const KINDS = {
  sense: "senses",
  proposed: "proposed",
  synonym: "synonyms",
  match: "matches",
  edge: "edges",
};
const form = $("#filters");
const { show, kind, under, topic, word } = form.elements;

export const UNFILTERED = { kind: null, under: null, topic: null, word: null, id: null };

export const filtersSet = () =>
  Object.keys(UNFILTERED).filter((name) => name !== "id" && asked().has(name)).length;

/** `view` is missing if the address could not be answered. */
export function showFilters(view) {
  const parameters = asked();
  const kinds = parameters.getAll("kind");
  const option = (value, label) => h("option", { value }, label);
  const counted = (one) =>
    option(one.kind, `${KINDS[one.kind] ?? one.wording} (${one.count.toLocaleString("en")})`);
  const [named, relations] = [true, false].map((isNamed) =>
    (view?.kinds ?? []).filter((one) => one.kind in KINDS === isNamed).map(counted));
  kind.replaceChildren(
    option("", "any"), ...named, h("optgroup", { label: "By relation" }, relations));
  kind.value = kinds.join();
  if (kind.selectedIndex < 0) kind.add(new Option(kinds.join(", "), kinds.join(), true, true), 1);
  show.value = parameters.get("show") === "decided" ? "decided" : "open";
  const branches = view?.branches.map((one) => one.lemmas[0]) ?? parameters.getAll("under");
  under.textContent = branches.join(", ") || "any";
  topic.value = parameters.getAll("topic").join(", ");
  word.value = parameters.get("word") ?? "";
  $("#filter").textContent = filtersSet() ? `Filter (${filtersSet()})` : "Filter";
}

/** `apply` is told whether the curator has finished with the form. */
export function onFilter(apply) {
  const values = () => ({
    show: show.value,
    kind: kind.value.split(","),
    topic: topic.value.split(",").map((one) => one.trim()),
    word: word.value.trim(),
    id: null,
  });
  // Arrow keys change a closed list, so the focus stays on it unless it was pointed at.
  let isPointed = false;
  form.addEventListener("pointerdown", () => (isPointed = true));
  form.addEventListener("keydown", () => (isPointed = false));
  show.onchange = kind.onchange = () => apply(values(), isPointed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply(values(), true);
  });
}

/** A narrow screen folds the form away. */
export function unfoldFilters(isUnfolded) {
  $("#filter").setAttribute("aria-expanded", isUnfolded);
  if (isUnfolded) kind.focus();
}
