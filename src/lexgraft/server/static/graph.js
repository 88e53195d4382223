// The server draws a word's graph. This makes links of its senses, nodes and lines.

import { evidenceLink, isAfter, senseAddress } from "./links.js";
import { $ } from "./page.js";

// On a phone the graph's pane may be hidden, and then has no width of its own.
export const graphWidth = () => Math.round($("#graph").clientWidth || $("main").clientWidth - 50);

export function drawGraph({ before, after, senses, synsets }) {
  const text = isAfter() ? after : before;
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const group of svg.querySelectorAll("[data-sense]")) {
    const sense = senses[group.dataset.sense];
    if (senses.length > 1) {
      link(group.querySelector(".sense"), { href: senseAddress(sense, sense.word) });
    }
    for (const branch of group.querySelectorAll("[data-edge]")) {
      const edge = sense.edges[branch.dataset.edge];
      const href = senseAddress(synsets[edge.target], edge.target_lemma);
      const line = link(branch.querySelector(".edge"), evidenceLink(edge), "Evidence for ");
      group.prepend(backdrop(line));
      link(branch.querySelector(".node"), { href });
    }
  }
  $("#graph").replaceChildren(svg);
}

function link(group, attributes, purpose = "") {
  const anchor = document.createElementNS(group.namespaceURI, "a");
  const label = purpose + group.querySelector("title").textContent;
  const all = { ...attributes, class: group.getAttribute("class"), "aria-label": label };
  for (const [name, value] of Object.entries(all)) anchor.setAttribute(name, value);
  anchor.append(...group.children);
  group.replaceWith(anchor);
  return anchor;
}

/** A line's box catches a near miss. It goes behind all the lines, since others cross it. */
function backdrop(line) {
  const anchor = line.cloneNode();
  const attributes = { class: "near", tabindex: -1, "aria-hidden": true };
  for (const [name, value] of Object.entries(attributes)) anchor.setAttribute(name, value);
  anchor.append(line.querySelector("title").cloneNode(true), line.querySelector("rect"));
  return anchor;
}
