// Filling the page with the server's answer, and then with the models' advice.

import { $, h } from "/static/page.js";
import { asked } from "./address.js";
import { cardOf, nameOf, note, parentChoices, usesList } from "./card.js";
import { filtersSet, showFilters } from "./filters.js";
import { adviceOn, canUndo } from "./requests.js";

const MOST_PARENTS = 6;
const showsDecided = () => asked().get("show") === "decided";

/** `view` is null if the address could not be answered. */
export function showView(view, actions) {
  const card = view?.card;
  document.title = `${card ? `${nameOf(card)} · ` : ""}Review · lexgraft`;
  $("#addition").replaceChildren(...(card ? cardOf(card, actions) : [nothing(view, actions)]));
  const can = {
    accept: card, reject: card, edit: card, parent: card?.can_move, merge: card?.can_merge,
    undo: canUndo(), previous: view?.previous, next: view?.next,
  };
  for (const [name, is] of Object.entries(can)) $(`#actions [data-do=${name}]`).disabled = !is;
  showFilters(view);
  $("#progress").textContent = view ? progress(view) : "";
  if (view) showSheet(view);
  if (card) showAdvice(view, actions);
}

/** The parent that the curator has replaced comes first. */
export async function otherParents({ card, next }) {
  const { parents } = await adviceOn(card.id, next);
  const seen = card.named && card.form !== "term" && card.target ? [card.target] : [];
  return [...seen, ...parents].filter((one) => one.id !== card.named?.id).slice(0, MOST_PARENTS);
}

function progress({ position, total }) {
  const numbers = [position, total].filter((one) => one !== null);
  const list = showsDecided() ? "decided" : "waiting";
  return `${numbers.map((one) => one.toLocaleString("en")).join(" of ")} ${list}`;
}

function showSheet({ sheet, is_in_recipe, unwritten }) {
  $("#unwritten").hidden = !unwritten;
  $("#unwritten span").textContent = unwritten;
  const setting = h("code", {}, `review = ${JSON.stringify(sheet)}`);
  $("#saving").replaceChildren(`Decisions are saved to ${sheet}. Build again to apply them`,
    ...(is_in_recipe ? ["."] : [", with this in the recipe: ", setting]));
}

function nothing(view, actions) {
  const none = showsDecided() ? "Nothing is decided" : "Nothing waits";
  const where = filtersSet() ? " under these filters" : "";
  return h("section", {},
    h("h1", {}, view ? none + where : "This cannot be shown"),
    (where || !view) && h("p", {}, h("button.quiet", { click: actions.unfilter }, "Show all")));
}

async function showAdvice(view, actions) {
  // They are gone from the page if the curator has moved on by the time that the advice comes.
  const [forParents, forUses] = [$("#parents"), $("#uses")];
  try {
    const advice = [adviceOn(view.id, view.next), otherParents(view)];
    const [{ uses }, parents] = await Promise.all(advice);
    forParents?.replaceChildren(parentChoices(parents, actions.moveUnder));
    forUses?.replaceChildren(...usesList(uses));
  } catch (error) {
    for (const place of [forParents, forUses]) place?.replaceChildren(note(error.message));
  }
}
