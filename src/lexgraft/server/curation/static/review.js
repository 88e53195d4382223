// Showing what the address names, and doing what a key or a button asks.

import { $ } from "/static/page.js";
import { amend, asked, listQuery, NO_DIALOG, visit } from "./address.js";
import { nameOf } from "./card.js";
import { complain, showDialog } from "./dialogs.js";
import { onFilter, UNFILTERED, unfoldFilters } from "./filters.js";
import { onKeys } from "./keys.js";
import { ask, canUndo, decide, undo } from "./requests.js";
import { showView } from "./view.js";

const OPEN = { decision: null, hypernym: null, same_as: null };
const article = $("#addition");
let view; // the server's last answer
let shownQuery;
let loading;
let isBusy = false;

const actions = {
  accept: () => view?.card && (isUndefined() ? actions.edit() : actions.acceptWith({})),
  acceptWith(edits) {
    const hypernym = view.card.fault ? null : view.card.marks.hypernym;
    return save({ ...edits, ...OPEN, decision: "accept", hypernym }, "Accepted");
  },
  reject: () => save({ ...OPEN, decision: "reject" }, "Rejected"),
  withdraw: () => isMarked() && save(OPEN, "Reopened", { stays: true }),
  saveEdits: (edits) => save(edits, "Edited", { stays: true }),
  moveUnder({ id, lemmas }) {
    const hypernym = view.card.form !== "term" && id === view.card.target?.id ? null : id;
    return save({ ...OPEN, decision: "accept", hypernym }, "Put", { tail: ` under ${lemmas[0]}` });
  },
  mergeInto: ({ id, lemmas }) =>
    save({ ...OPEN, decision: "merge", same_as: id }, "Merged", { tail: ` into ${lemmas[0]}` }),
  chooseParent: (place) => document.querySelectorAll("#parents button")[place]?.click(),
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
    showDialog(view, actions);
    if (isOpened) history.back();
  },
  filter: () => unfoldFilters(true),
  leaveFilters() {
    unfoldFilters(false);
    article.focus({ preventScroll: true });
  },
  filterUnder: ({ id }) => go({ under: id, id: null }).then(actions.leaveFilters),
  unfilter: () => go(UNFILTERED).then(actions.leaveFilters),
};

const isMarked = () => view?.card?.fault || (view?.card?.verdict ?? "edit") !== "edit";
const isUndefined = () => view.card.needs_definition && !view.card.description;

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

function go(changes) {
  visit(changes);
  return load();
}

function open(panel) {
  if (isBusy) return;
  visit({ panel });
  showDialog(view, actions);
}

async function load() {
  article.setAttribute("aria-busy", true);
  shownQuery = null;
  const latest = (loading = ask(`/api/view${listQuery()}`).catch((error) => error));
  const answer = await latest;
  if (latest !== loading) return;
  const isOther = view?.id !== answer.id;
  view = answer instanceof Error ? null : answer;
  if (view) amend({ id: view.id });
  shownQuery = listQuery();
  showView(view, actions);
  showDialog(view, actions);
  complain(view ? null : answer.message);
  article.removeAttribute("aria-busy");
  if (isOther) scrollTo(0, 0);
  if (document.activeElement.matches("body, :disabled")) article.focus({ preventScroll: true });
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
addEventListener("popstate", () => {
  if (listQuery() === shownQuery) showDialog(view, actions);
  else load();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !isBusy && !asked().has("panel")) load();
});
onKeys(actions);
onFilter(async (filters, isFinished) => {
  await go(filters);
  if (isFinished) actions.leaveFilters();
});
load();
