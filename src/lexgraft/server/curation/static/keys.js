// One key to each action.

import { $, h } from "/static/page.js";

const KEYS = [
  ["A", "accept", "Accept it, as it is shown"],
  ["R", "reject", "Reject it"],
  ["1–6", null, "Accept it under one of the other likely parents"],
  ["P", "parent", "Search for a parent"],
  ["M", "merge", "Merge it into its twin, or give an article its right synset"],
  ["E", "edit", "Edit the definition and lemmas, comment, or give your name"],
  ["U", "undo", "Undo the last decision of this tab"],
  ["W", "withdraw", "Withdraw the decision on the one that is shown"],
  ["→", "next", "Skip it"],
  ["←", "previous", "Go to the one before"],
  ["F", "filter", "Go to the filters; Enter or Esc leaves them"],
  ["B", "branch", "Filter by a branch of the tree"],
  ["?", "help", "Show this list"],
];
const ARROWS = { ArrowRight: "→", ArrowLeft: "←" };

$("#help dl").append(...KEYS.flatMap(([key, , does]) =>
  [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]));

export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = ARROWS[event.key] ?? event.key.toUpperCase();
    // A field keeps the focus for a frame after its dialog has closed.
    const isTyping = event.target.matches(":is(input, textarea, select):not(dialog *)");
    let action;
    if ($("dialog[open]")) action = event.key === "Escape" && actions.close;
    else if (isTyping) {
      const isChosen = event.key === "Enter" && event.target.matches("select");
      action = (isChosen || event.key === "Escape") && actions.leaveFilters;
    } else if (/^[1-9]$/.test(key)) action = () => actions.chooseParent(key - 1);
    else action = actions[KEYS.find(([name]) => name === key)?.[1]];
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not decide on what nobody has seen.
    if (!event.repeat || event.key in ARROWS) action();
  });
}
