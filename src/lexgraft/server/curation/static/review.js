// Showing what the address names, and doing what a key or a button asks.

import { $, h } from "/static/page.js";
import { amend, asked, listQuery, NO_DIALOG, visit } from "./address.js";
import { cardOf, nameOf, note, parentChoices, usesList } from "./card.js";
import { onFilter, showFilters, UNFILTERED, unfoldFilters } from "./filters.js";
import { onKeys } from "./keys.js";
import { prepareMender } from "./mender.js";
import { preparePicker } from "./picker.js";
import { adviceOn, ask, canUndo, decide, undo } from "./requests.js";

const OPEN = { decision: null, hypernym: null, same_as: null };
const article = $("#addition");
let view; // the server's last answer
let shownQuery;
let loading;
let parents = [];
let isBusy = false;

const actions = {
  accept: () => view?.card && (isUndefined() ? actions.edit() : actions.acceptWith({})),
  acceptWith: (edits) =>
    save({ ...edits, decision: "accept", same_as: null, ...(view.card.fault && { hypernym: null }) }, "Accepted"),
  reject: () => save({ ...OPEN, decision: "reject" }, "Rejected"),
  withdraw: () => (view?.card?.verdict || view?.card?.fault) && save(OPEN, "Reopened", { stays: true }),
  saveEdits: (edits) => save(edits, "Edited", { stays: true }),
  moveUnder({ id, lemmas }) {
    const hypernym = view.card.form !== "term" && id === view.card.target?.id ? null : id;
    return save({ ...OPEN, decision: "accept", hypernym }, "Put", { tail: ` under ${lemmas[0]}` });
  },
  mergeInto: ({ id, lemmas }) =>
    save({ ...OPEN, decision: "merge", same_as: id }, "Merged", { tail: ` into ${lemmas[0]}` }),
  chooseParent: (place) => parents[place] && actions.moveUnder(parents[place]),
  undo: () => canUndo() && inTurn(async () => {
    const { id, said } = await undo();
    await go({ id });
    $("#said").textContent = `Undone: ${said}`;
  }),
  next: () => !isBusy && view?.next && go({ id: view.next }),
  previous: () => !isBusy && view?.previous && go({ id: view.previous }),
  parent: () => view?.card?.can_move && open("parent"),
  merge: () => view?.card?.can_merge && open("merge"),
  edit: () => view?.card && open("edit"),
  branch: () => open("branch"),
  help: () => open("help"),
  close() {
    const isOpened = history.state?.isOpened;
    amend(NO_DIALOG);
    showDialog();
    if (isOpened) history.back();
  },
  filter: () => unfoldFilters(true),
  leaveFilters() {
    unfoldFilters(false);
    article.focus({ preventScroll: true });
  },
  unfilter: () => go(UNFILTERED).then(actions.leaveFilters),
};

const isUndefined = () => view.card.form === "synset" && !view.card.description;

function save(changes, verb, { tail = "", stays = false } = {}) {
  return view?.card && inTurn(async () => {
    const { card, next } = view;
    const said = `${verb} “${nameOf(card)}”${tail}`;
    await decide(card, changes, said);
    await go({ id: stays ? card.id : next });
    $("#said").textContent = `Saved: ${said}`;
  });
}

/** One change at a time, and none while the page is between two additions. */
async function inTurn(change) {
  if (isBusy || article.hasAttribute("aria-busy")) return false;
  isBusy = true;
  try {
    await change();
    return true;
  } catch (error) {
    if (error.isStale) await go({ id: error.id ?? view.id });
    complain(error.message);
    return false;
  } finally {
    isBusy = false;
  }
}

function complain(message) {
  const wanted = $("dialog[open] [role=alert]") ?? $("#problem");
  for (const place of document.querySelectorAll("[role=alert]")) {
    place.hidden = !message || place !== wanted;
    place.textContent = place.hidden ? "" : message;
  }
  if (message) $("#said").textContent = "";
}

function go(changes) {
  visit(changes);
  return load();
}

function open(panel) {
  if (isBusy) return;
  visit({ panel });
  showDialog();
}

async function load() {
  article.setAttribute("aria-busy", true);
  const latest = (loading = ask(`/api/view${listQuery()}`).catch((error) => error));
  const answer = await latest;
  if (latest !== loading) return;
  const isOther = view?.id !== answer.id;
  view = answer instanceof Error ? null : answer;
  if (view) amend({ id: view.id });
  shownQuery = listQuery();
  showFilters(view);
  showView();
  showDialog();
  complain(view ? null : answer.message);
  article.removeAttribute("aria-busy");
  if (isOther) scrollTo(0, 0);
  if (document.activeElement.matches("body, :disabled")) article.focus({ preventScroll: true });
}

function showView() {
  const card = view?.card;
  parents = [];
  document.title = `${card ? `${nameOf(card)} · ` : ""}Review · lexgraft`;
  article.replaceChildren(...(card ? cardOf(card, actions) : [nothing()]));
  const can = {
    accept: card, reject: card, edit: card, parent: card?.can_move, merge: card?.can_merge,
    undo: canUndo(), previous: view?.previous, next: view?.next,
  };
  for (const [name, is] of Object.entries(can)) $(`#actions [data-do=${name}]`).disabled = !is;
  const list = asked().get("show") === "decided" ? "decided" : "waiting";
  const [position, total] = [view?.position, view?.total].map((one) => one?.toLocaleString("en"));
  $("#progress").textContent = view ? `${position ? `${position} of ` : ""}${total} ${list}` : "";
  $("#unwritten").hidden = !view?.unwritten;
  $("#unwritten").textContent = `${view?.unwritten}. Does a spreadsheet have it open? Your decisions ` +
    "are safe in the journal beside it. Builds read them there, and the sheet gets them once it is free.";
  if (view) {
    $("#saving").replaceChildren(`Decisions are saved to ${view.sheet}. Build again to apply them`,
      ...(view.is_in_recipe ? ["."]
        : [", with this in the recipe: ", h("code", {}, `review = ${JSON.stringify(view.sheet)}`)]));
  }
  if (card) showAdvice(view);
}

function nothing() {
  const isFiltered = Object.keys(UNFILTERED).some((name) => asked().has(name));
  const none = asked().get("show") === "decided" ? "Nothing is decided" : "Nothing waits";
  return h("section", {},
    h("h1", {}, view ? `${none}${isFiltered ? " under these filters" : ""}` : "This cannot be shown"),
    isFiltered && h("p", {}, h("button.quiet", { click: actions.unfilter }, "Show all")));
}

async function otherParents({ card, next }) {
  const advice = await adviceOn(card.id, next);
  const seen = card.named && card.form !== "term" && card.target ? [card.target] : [];
  return [...seen, ...advice.parents].filter((one) => one.id !== card.named?.id).slice(0, 6);
}

async function showAdvice(shown) {
  const [forParents, forUses] = [$("#parents"), $("#uses")];
  try {
    const [{ uses }, others] = await Promise.all([adviceOn(shown.id, shown.next), otherParents(shown)]);
    if (shown !== view) return;
    parents = others;
    forParents?.replaceChildren(parentChoices(parents, actions.moveUnder));
    forUses?.replaceChildren(...usesList(uses));
  } catch (error) {
    for (const place of [forParents, forUses]) place?.replaceChildren(note(error.message));
  }
}

function showDialog() {
  const dialog = preparedDialog(asked().get("panel"), view?.card);
  for (const other of document.querySelectorAll("dialog[open]")) if (other !== dialog) other.close();
  complain(null);
  if (dialog && !dialog.open) dialog.showModal();
}

function preparedDialog(panel, card) {
  if (panel === "help") return $("#help");
  if (panel === "edit" && card) {
    prepareMender(card, actions);
    return $("#mender");
  }
  const purposes = {
    branch: {
      title: "Review the branch under…",
      admits: () => true,
      offers: async () => card?.trees[0]?.path.toReversed() ?? [],
      pick: ({ id }) => go({ under: id, id: null }).then(actions.leaveFilters),
    },
    parent: card?.can_move && {
      title: `A parent for ${card.form === "edge" ? card.subject : nameOf(card)}`,
      pos: card.pos,
      admits: (one) => !one.is_instance && one.id !== (card.source ?? card).id,
      offers: () => otherParents(view),
      pick: actions.moveUnder,
    },
    merge: card?.can_merge && {
      title: card.form === "match" ? `${card.subject} is really about…` : `Merge ${nameOf(card)} into…`,
      pos: card.pos,
      admits: (one) => one.id !== card.id,
      offers: async () => card.twins,
      pick: actions.mergeInto,
    },
  };
  if (!Object.hasOwn(purposes, panel) || !purposes[panel]) return null;
  preparePicker(purposes[panel]);
  return $("#picker");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (button?.getAttribute("aria-expanded") === "true") actions.leaveFilters();
  else if (button) actions[button.dataset.do]();
  else if (target.matches("dialog")) actions.close();
});
// The second half of a double click would decide on an addition that nobody has seen.
document.addEventListener("click", (event) => {
  const decides = event.target.closest("#actions :is(.accept, .reject), .choices button");
  if (decides && event.detail > 1) event.stopPropagation();
}, true);
// A phone's Back gesture closes a dialog by itself.
document.addEventListener("cancel", actions.close, true);
addEventListener("popstate", () => (listQuery() === shownQuery ? showDialog() : load()));
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !isBusy && !asked().has("panel")) load();
});
onKeys(actions);
onFilter(async (filters, isFinished) => {
  await go(filters);
  if (isFinished) actions.leaveFilters();
});
load();
