// The dialog that says why an edge is there, and why it weighs what it does.

import { $, bar, h, settings, wordLink } from "./page.js";

const ORIGINS = {
  wordnet: "The wordnet states this edge.",
  wikipedia: "This edge places a sense that Wikipedia added.",
  mined: "This edge was found in the text.",
  user: "This edge places one of the build's own terms.",
};
const dialog = $("#evidence");

export const edgeName = (edge) => edge.target_lemma ?? edge.target_lemmas[0] ?? edge.target;
export const relationName = ({ relation }) =>
  settings.wording[relation] ?? relation.replaceAll("_", " ");

export function showEvidence(sense, edge) {
  const [source, target] = [edge.source_lemma ?? sense.lemmas[0], edgeName(edge)];
  const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const use = edge.passages > 0
    ? `Passages that use both ends in these senses: ${rounded(edge.passages)}, or ` +
      `${rounded(edge.frequency)} per million. One whose senses are in doubt counts in part.`
    : edge.snippets.length
      ? "It was read from the text below. A page that describes one of its ends is not counted " +
        "as use, and none elsewhere adds to its weight."
      : "No passage uses both ends.";
  const interval = `95% interval: ${edge.low.toFixed(2)} to ${edge.high.toFixed(2)}`;
  dialog.className = edge.origin === "wordnet" ? "old" : "new";
  dialog.replaceChildren(h("div", {},
    h("button.close", { "aria-label": "Close", click: () => dialog.close() }, "×"),
    h("h2", {}, source, " ", h("span.faint", {}, relationName(edge)), " ",
      wordLink(edge.target, target)),
    h("p", {}, ORIGINS[edge.origin], " ", use),
    h("dl.measures", {},
      measure("Weight", edge.weight, `how strongly usage ties the two (${interval})`),
      measure("Support", edge.support, "how much of the weight is measured, and not a guess"),
      measure("Confidence", edge.confidence, "the probability that the edge is true")),
    edge.pattern && h("p", {}, "Pattern: ", h("code", {}, edge.pattern),
      h("span.faint", {}, ` where X is ${source} and Y is ${target}`)),
    edge.snippets.map(({ text, page }) => h("blockquote", {}, text, h("cite.faint", {}, page)))));
  dialog.showModal();
}

function measure(name, value, meaning) {
  return value !== null && h("div", {},
    h("dt", {}, name),
    h("dd.usage", {}, bar(value, name), value.toFixed(2)),
    h("dd.faint", {}, meaning));
}

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
