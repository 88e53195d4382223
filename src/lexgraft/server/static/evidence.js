// The dialog that says why an edge is there, and why it weighs what it does.

import { asked, closeEdge } from "./address.js";
import { age, relationName, senseLink } from "./links.js";
import { $, bar, fetcher, h, outside } from "./page.js";

const ORIGINS = {
  wordnet: "The wordnet states this edge.",
  wikipedia: "This edge places a sense that Wikipedia added.",
  dictionary: "This edge ties in a sense that a dictionary added.",
  corpus: "This edge places a term of the build's own documents.",
  mined: "This edge was found in the text.",
  user: "This edge places one of the build's own terms.",
};
const MEASURES = { jaccard: "Jaccard", overlap: "Overlap", dice: "Dice", pmi: "PMI", ngd: "NGD" };
const dialog = $("#evidence");
const content = $("#evidence article");
const fetchEdge = fetcher();

const number = (value) => value?.toLocaleString("en",
  Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 }) ?? "none";
const percent = (share) => share.toLocaleString("en", { style: "percent" });

/** Shows the edge with this id and gives its words, or with null closes the dialog. */
export async function showEvidence(id) {
  if (!id) return fetchEdge(dialog.close());
  content.replaceChildren(h("p.faint", { role: "status" }, "Reading the text…"));
  if (!dialog.open) dialog.showModal();
  try {
    const edge = await fetchEdge(`/api/edge?${new URLSearchParams({ q: id })}`);
    if (!edge) return null;
    dialog.className = age(edge);
    content.replaceChildren(...explanation(edge).flat().filter(Boolean));
    return content.querySelector("h2").textContent;
  } catch (error) {
    content.replaceChildren(h("p.problem", { role: "alert" }, error.message));
    return null;
  }
}

function explanation(edge) {
  const [source, target] = ["source", "target"].map((end) =>
    senseLink(edge.synsets[edge[end]], edge[`${end}_lemma`]));
  const [x, y] = [source.textContent, target.textContent];
  const page = ({ page, url, glossed }) => edge.synsets[glossed]
    ? h("span", {}, "the gloss of ", senseLink(edge.synsets[glossed]))
    : outside(url, page);
  const interval = `95% interval: ${edge.low.toFixed(2)} to ${edge.high.toFixed(2)}`;
  return [
    h("h2", {}, source, " ", h("span.faint", {}, relationName(edge.role ?? edge.relation)), " ",
      target),
    h("p", {}, ORIGINS[edge.origin], " ", use(edge)),
    h("dl.measures", {},
      measure("Weight", edge.weight, `how strongly usage ties the two (${interval})`),
      measure("Support", edge.support, "how much of the weight is measured, and not a guess"),
      measure("Prior", edge.prior, "the weight to expect before the text is read"),
      measure("Confidence", edge.confidence, "the probability that the edge is true")),
    edge.pattern && h("p", {}, "Pattern: ", h("code", {}, edge.pattern),
      h("span.faint", {}, ` where X is ${x} and Y is ${y}`)),
    edge.snippets.length && h("h3", {}, "Snippets"),
    edge.snippets.map((one) => h("blockquote", {}, one.text, h("cite.faint", {}, page(one),
      one.chance === null ? " · the edge was read from this" :
        ` · ${percent(one.chance)} likely to mean these senses`))),
    edge.pages.length && [h("h3", {}, "Pages"),
      h("ul.run-on", {}, edge.pages.map((one) => h("li", {}, page(one))))],
    edge.withheld && h("p.faint", {}, "This server does not quote the build's private text."),
    h("h3", {}, "Counts"),
    counts(edge, x, y),
    edge.note && h("p.faint", {}, edge.note),
    h("h3", {}, "Words"),
    wordPairs(edge),
    h("p.faint", {}, "As linked data: ", h("a", { href: `/edge/${edge.id}` }, edge.id)),
  ];
}

function use({ passages, frequency, snippets }) {
  if (passages > 0) {
    return `Passages that use both ends in these senses: ${number(passages)}, or ` +
      `${number(frequency)} per million. One whose senses are in doubt counts in part.`;
  }
  return snippets.some((one) => one.chance === null)
    ? "It was read from the text below. A page that describes one of its ends is not counted " +
      "as use, and none elsewhere adds to its weight."
    : "No passage is counted for both ends.";
}

function measure(name, value, meaning) {
  return value !== null && h("div", {},
    h("dt", {}, name),
    h("dd.usage", {}, bar(value, name), value.toFixed(2)),
    h("dd.faint", {}, meaning));
}

function counts(edge, source, target) {
  const rows = [
    [`Passages in ${edge.evidence}`, edge.text_passages],
    [`with ${source} in this sense`, edge.source_passages],
    [`with ${target} in this sense`, edge.target_passages],
    ["with both, outside their own glosses and articles", edge.passages],
    ["with both, if by chance alone", edge.chance],
    ["Pages with both", edge.joint_pages],
    ["Passages that are worth one independent passage", edge.dispersion],
    ["Likeness of the company that the two keep", edge.likeness],
    ["Reliability of that likeness", edge.reliability],
  ];
  return table(null, rows.map(([name, value]) => [name, number(value)]));
}

function wordPairs(edge) {
  if (!edge.words.length) {
    return h("p", {}, "None can testify: they share a form, or are function words.");
  }
  const word = (pair, end) => h("span", {}, pair[end], h("span.faint", {},
    ` ${percent(pair[`${end}_share`])} of ${number(pair[`${end}_passages`])}`));
  const pairs = edge.words.map((pair) => [
    [word(pair, "first"), h("br"), word(pair, "second")],
    number(pair.joint_passages), number(pair.joint_pages),
  ]);
  const { first, second } = edge.words[0];
  return [
    table(["Pair, and the sense's share of each word's passages", "Passages", "Pages"], pairs),
    h("h3", {}, "Measures"),
    h("p.faint", {}, `From the pages with ${first} and ${second}, in any sense.`),
    table(null, Object.entries(MEASURES).map(([key, name]) => [name, number(edge[key])])),
  ];
}

function table(headings, rows) {
  const line = (tag, cells) =>
    h("tr", {}, cells.map((cell, at) => h(at ? `${tag}.number` : tag, {}, cell)));
  return h("table", {}, headings && line("th", headings), rows.map((cells) => line("td", cells)));
}

$("#evidence .close").addEventListener("click", () => dialog.close());
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => !dialog.open && asked("edge") && closeEdge());
