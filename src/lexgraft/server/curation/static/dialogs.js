// Opening the dialog that the address names.

import { $ } from "/static/page.js";
import { asked } from "./address.js";
import { nameOf } from "./card.js";
import { prepareMender } from "./mender.js";
import { preparePicker } from "./picker.js";
import { otherParents } from "./view.js";

export function showDialog(view, actions) {
  const dialog = prepared(asked().get("panel"), view, actions);
  if ($("dialog[open]") !== dialog) $("dialog[open]")?.close();
  complain(null);
  if (dialog && !dialog.open) dialog.showModal();
}

/** In the open dialog, or else above the buttons. */
export function complain(message) {
  const wanted = $("dialog[open] [role=alert]") ?? $("#problem");
  for (const place of document.querySelectorAll("[role=alert]")) {
    place.hidden = !message || place !== wanted;
    place.textContent = place.hidden ? "" : message;
  }
  if (message) $("#said").textContent = "";
}

function prepared(panel, view, actions) {
  if (panel === "help") return $("#help");
  if (panel === "edit") return view?.card && prepareMender(view.card, actions);
  const purpose = purposeOf(panel, view, actions);
  return purpose && preparePicker(purpose);
}

function purposeOf(panel, view, actions) {
  const card = view?.card;
  if (panel === "branch") {
    return {
      title: "Review the branch under…",
      admits: () => true,
      offers: async () => card?.trees[0]?.path.toReversed() ?? [],
      pick: actions.filterUnder,
    };
  }
  if (panel === "parent" && card?.can_move) {
    return {
      title: `A parent for ${card.form === "edge" ? card.subject : nameOf(card)}`,
      pos: card.pos,
      admits: (one) => !one.is_instance && one.id !== (card.source ?? card).id,
      offers: () => otherParents(view),
      pick: actions.moveUnder,
    };
  }
  if (panel === "merge" && card?.can_merge) {
    return {
      title: card.form === "match" ? `${card.subject} is about…`
        : `Merge ${nameOf(card)} into…`,
      pos: card.pos,
      admits: (one) => one.id !== card.id,
      offers: async () => card.twins,
      pick: actions.mergeInto,
    };
  }
  return null;
}
