// The queries that were typed in this tab, so that a click on another loses none.

import { keep, recall } from "./page.js";

const MOST = 12;
const LABEL_LENGTH = 28;

const stored = () => recall("drafts") ?? [];

/** Each has the named `query` that it started from, its `sparql` and a `label`. */
export function drafts() {
  return stored().map(({ query, sparql }, at) => {
    const start = sparql.replace(/^\s*(#|PREFIX|BASE).*/gim, "").replace(/\s+/g, " ").trim();
    const label = start.length > LABEL_LENGTH ? `${start.slice(0, LABEL_LENGTH)}…` : start;
    return { query, sparql, label: `${at + 1}. ${label}` };
  });
}

/** `sparql` takes the place of the draft that read `before`. One that is blank is dropped. */
export function keepDraft(query = "", before, sparql) {
  const all = stored();
  const at = all.findIndex((one) => one.sparql === before);
  const isTwin = all.some((one, place) => one.sparql === sparql && place !== at);
  all.splice(at < 0 ? all.length : at, 1, ...(sparql.trim() && !isTwin ? [{ query, sparql }] : []));
  keep("drafts", all.slice(-MOST));
}
