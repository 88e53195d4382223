// Words for senses and edges, and links that lead to them.

import { addressOf, asked } from "./address.js";
import { h, settings } from "./page.js";

export const PARTS_OF_SPEECH =
  { n: "noun", v: "verb", a: "adjective", s: "adjective", r: "adverb" };

export const isNew = (row) => row.origin !== "wordnet";
export const isAfter = () => asked("moment") !== "before";
export const isVisible = (row) => isAfter() || !isNew(row);
export const age = (row) => (isNew(row) ? "new" : "old");
export const badge = (row) => isNew(row) && h("span.badge", {}, row.joined ? "new word" : "new");
export const relationName = (relation) =>
  settings.wording[relation] ?? relation.replaceAll("_", " ");

/** A walk keeps its side of Before and After, and on a phone its pane. */
export function wordAddress(word, more = {}) {
  return addressOf({ word, moment: asked("moment"), pane: asked("pane"), ...more });
}

/** WN-LMF allows a synset with no words, which only its linked-data page can show. */
export function senseAddress({ id, lemmas }, lemma) {
  return lemmas.length ? wordAddress(lemma ?? lemmas[0], { sense: id }) : `/synset/${id}`;
}

export function senseLink(synset, lemma) {
  const attributes = { href: senseAddress(synset, lemma), title: synset.definition ?? "" };
  return h("a", attributes, lemma ?? synset.lemmas[0] ?? synset.id);
}

/** The attributes of a link that opens an edge's evidence. */
export function evidenceLink({ id }) {
  const href = wordAddress(asked("word"), { sense: asked("sense"), edge: id });
  return { href, "data-opens": id };
}
