// One addition: what it states, what else it could be, and the evidence.

import { counted, h, outside } from "/static/page.js";
import { changed } from "./address.js";

const FORMS = {
  synset: "New sense", term: "Your term", lemma: "New lemma", match: "Match", edge: "Mined edge",
};
const DOUBTS = {
  definition: "its definition may be broken",
  novelty: "the wordnet may have it already",
  kind: "it is in doubt whether it is one thing or a kind of thing",
  hypernym: "its parent is in doubt",
  link: "its link to another word is in doubt",
};
const VERDICTS = {
  accept: "Accepted",
  reject: "Rejected",
  move: "Moved and accepted",
  merge: "Merged",
  edit: "Edited",
};
const STATUSES = { applied: "The build has it.", vanished: "Its subject is not in this build." };

export const nameOf = (card) =>
  card.form === "edge" || card.form === "match"
    ? `${card.subject} ${card.wording} ${card.object}`
    : card.lemmas[0] ?? card.id;

/** A synset's words and definition. */
export function synsetLines({ lemmas, definition, above, is_new, is_proposed, is_instance }) {
  return h("span.synset", {},
    h("strong", {}, lemmas.slice(0, 4).join(", ")), " ",
    is_new && h("span.badge", {}, is_proposed ? "proposed" : "new"), " ",
    above && h("span.faint", {}, `${is_instance ? "instance" : "kind"} of ${above}`),
    h("span.gloss", {}, definition));
}

export function cardOf(card, actions) {
  const twins = card.form === "synset" ? "Is it one of these?" : "Does it belong to another sense?";
  const isEdge = card.form === "edge";
  const sources = section("Source", source(card));
  return [
    h("div", {},
      statement(card, actions),
      card.can_move && section("Other likely parents", h("div", { id: "parents" }, waiting())),
      card.twins.length && section(twins,
        choices(card.twins, actions.mergeInto, () => h("span.verb", {}, "Merge"))),
      isEdge && sources),
    h("div", {},
      card.trees.length && section("Place in the tree", card.trees.map(tree)),
      !isEdge && [sources, section("Uses", h("div", { id: "uses" }, waiting()))]),
  ];
}

export function parentChoices(parents, choose) {
  if (!parents.length) return note("The model knows no other. Search for one under Parent.");
  return choices(parents, choose, (place) => h("kbd", {}, `${place + 1}`));
}

export function usesList(uses) {
  if (!uses.length) return [note("No other page of the text has its words.")];
  return [
    ...uses.map(({ before, word, after, page }) =>
      h("blockquote", {}, "…", before, h("mark", {}, word), after, "…",
        h("cite.faint", {}, page))),
    note("Passages with its words, those most like its definition first."),
  ];
}

export const note = (text) => h("p.faint", {}, text);
const waiting = () => note("Looking…");
const section = (title, ...content) => h("section", {}, h("h2", {}, title), ...content);

function choices(synsets, choose, sign) {
  return h("ul.choices", {}, synsets.map((one, place) =>
    h("li", {}, h("button", { click: () => choose(one) }, synsetLines(one), sign(place)))));
}

function statement(card, actions) {
  const { form, verdict, doubt } = card;
  const isOwn = form === "synset" || form === "term";
  const title = form === "edge" || form === "match" ? card.subject : card.lemmas.join(", ");
  const definition = form === "edge" ? card.source?.definition
    : card.description ?? (isOwn && "It has no definition yet.");
  const [other, uses] = [card.named ?? card.target, Number(card.uses)];
  return h("section.card.statement", {},
    h("p.facts", {},
      h("span.badge", {}, doubt ? "Proposed sense" : FORMS[form]),
      card.confidence && h("span.faint", {}, `confidence ${card.confidence}`),
      uses && h("span.faint", {}, "used in ", counted(uses, form === "edge" ? "passage" : "page"))),
    h("h1", {}, title || card.id),
    definition && h("p.definition", {}, definition),
    h("p.relation", {}, h("span.wording", {}, wordingOf(card)),
      other ? synsetLines({ ...other, above: null }) : h("strong", {}, card.object)),
    doubt && (verdict ?? "edit") === "edit" &&
      note(`It stays out of the graph until you accept it, since ${DOUBTS[doubt]}.`),
    card.marks.comment && note(`Comment: ${card.marks.comment}`),
    card.fault && h("p.problem", {}, card.fault),
    (verdict || card.fault) && decided(card, actions));
}

function wordingOf({ form, verdict, named, wording }) {
  if (!named || form === "match") return wording;
  if (verdict === "merge") return "the same as";
  return form === "term" ? "kind of" : wording;
}

function decided({ verdict, status, marks }, { withdraw }) {
  const by = marks.curator ? ` by ${marks.curator}` : "";
  const effect = verdict === "edit" ? "It still waits for a decision." : STATUSES[status];
  return h(`p.verdict.${verdict ?? "edit"}`, {},
    h("span", {},
      h("strong", {}, `${VERDICTS[verdict] ?? "Marked"}${by}. `),
      effect ?? "It takes effect in the next build."),
    verdict !== "edit" && h("button.quiet", { click: withdraw }, "Withdraw ", h("kbd", {}, "W")));
}

function source({ form, pages, quotes, description }) {
  const quoted = (text, url, title, from) => h("blockquote", {}, text,
    h("cite.faint", {}, outside(url, title), from && ` · ${from}`));
  if (form === "edge") {
    return [
      ...quotes.map(({ text, page, url }) => quoted(text, url, page)),
      description && h("p.faint", {}, "Pattern: ", h("code", {}, description)),
      !quotes.length && note("The build keeps no passage for this edge."),
    ];
  }
  if (!pages.length) return note("Your own terms, or an article that is not in this build.");
  return pages.map((one) => quoted(one.description, one.url, one.title, one.source));
}

function tree({ path, own, beside, below }) {
  const branch = ({ id, lemmas, definition }) =>
    h("a", { href: changed({ under: id, id: null }), title: definition ?? "" }, lemmas[0]);
  const some = (label, { first, count }) => count && h("p.faint", {},
    `${label}: ${first.map((one) => one.lemmas[0]).join(", ")}`,
    count > first.length && ` and ${(count - first.length).toLocaleString("en")} more`);
  return h("div.card.tree", {},
    h("ol", { "aria-label": "From the top; a link filters by its branch" },
      path.map((one) => h("li", {}, branch(one))), h("li", {}, h("strong", {}, own[0]))),
    some("Beside it", beside), some("Below it", below));
}
