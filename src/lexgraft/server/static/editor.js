// The SPARQL editor. The rows on show are always those of the text and the values beside them.

import { addressOf, amend, asked } from "./address.js";
import { drafts, keepDraft } from "./drafts.js";
import { markLine, numberLines, putCaret } from "./lines.js";
import { $, counted, fetcher, h, settings, submitOnControlEnter } from "./page.js";
import { showRows } from "./rows.js";

const DECLARATION = /^[ \t]*#+[ \t]*@param[ \t]+(\w+)[ \t]*:[ \t]*(\w+)[ \t]*(?:=[ \t]*(.*))?/gm;
// In the address, a parameter of such a name takes a $.
const OWN_FIELDS = ["query", "sparql", "draft", "rows", "text", "edge", "moment", "pane"];
const PLACEHOLDERS = { synset: "02084071-n", date: "2015-05" };
const NOT_RUN = "Run it to see its rows.";
const form = $("#editor form");
const text = form.elements.query;
const status = form.querySelector("output");
const fetchAnswer = fetcher();
let lastText = "";

const namedQuery = () => settings.queries.find(({ name }) => name === asked("query"));
const fieldOf = (name) => (OWN_FIELDS.includes(name) ? `$${name}` : name);
const inputs = () => [...$("#parameters").querySelectorAll("input")];

export async function showEditor(isShown) {
  clear("");
  if (!isShown) return null;
  // As at the endpoint, `query` is a name or else a text.
  lastText = text.value = asked("sparql") ?? namedQuery()?.text ?? asked("query");
  if (asked("sparql")) keepDraft(namedQuery()?.name, lastText, lastText);
  numberLines();
  askForParameters();
  listQueries();
  const missing = inputs().filter((input) => !input.value).map((input) => input.dataset.name);
  if (missing.length) status.value = `Give ${missing.join(" and ")}, then run it.`;
  else if (asked("draft")) status.value = NOT_RUN;
  else if (text.value.trim()) await run();
  return [namedQuery()?.name, "SPARQL"].filter(Boolean).join(" · ");
}

function askForParameters() {
  const declared = new Map([...text.value.matchAll(DECLARATION)].map((one) => [one[1], one]));
  const fields = [...declared.values()].map(([, name, kind, preset]) => {
    const usual = preset?.trim() ?? (kind === "word" ? settings.example : null) ?? "";
    const value = asked(`$${name}`) ?? asked(fieldOf(name)) ?? usual;
    const input = ({ target }) => edited({ [`$${name}`]: null, [fieldOf(name)]: target.value });
    return h("label", {}, name, h("input", {
      "data-name": name, value, input, placeholder: PLACEHOLDERS[kind] ?? kind, required: "",
      autocapitalize: "none",
    }));
  });
  $("#parameters").replaceChildren(...fields);
}

/** A link to another query takes along the values that were typed, if it has such parameters. */
function listQueries() {
  const link = (fields, sparql, title, name) => {
    const names = [...sparql.matchAll(DECLARATION)].map((one) => fieldOf(one[1]));
    const values = Object.fromEntries(names.map((one) => [one, asked(one)]));
    const href = addressOf({ ...fields, ...values });
    return h("a", { href, title, "aria-current": sparql === text.value }, name);
  };
  const own = drafts().map(({ query, sparql, label }) =>
    link({ query, sparql, draft: 1 }, sparql, sparql, label));
  $("#named").replaceChildren(...settings.queries.map((one) =>
    link({ query: one.name }, one.text, one.description, one.name)));
  $("#drafts").replaceChildren(link({ query: "" }, "", "An empty editor", "+ new query"), ...own);
}

/** The first change to a query that has run is a step, so that Back returns to its rows. */
function edited(changes) {
  amend({ ...changes, draft: 1, rows: null }, { step: !asked("draft") });
  clear(NOT_RUN);
  listQueries();
}

function clear(message) {
  fetchAnswer(null);
  setRunning(false);
  status.value = message;
  markLine(null);
  showRows(null);
  $("#remark").replaceChildren();
}

function setRunning(isRunning) {
  if (document.activeElement === $("#stop")) $("#run").focus();
  $("#stop").disabled = !isRunning;
}

async function run() {
  const parameters = Object.fromEntries(inputs().map((input) => [input.dataset.name, input.value]));
  const body = JSON.stringify({ query: text.value, parameters });
  const started = performance.now();
  clear("Running…");
  setRunning(true);
  try {
    const answer = await fetchAnswer("/api/query", { method: "POST", body });
    if (!answer) return;
    const took = `${Math.round(performance.now() - started).toLocaleString("en")} ms`;
    clear(`${counted(answer.rows.length, "row")} in ${took}`);
    showRows(answer, namedQuery()?.name ?? "query");
    $("#remark").replaceChildren(...answer.reasons.map(reason));
  } catch (error) {
    clear("");
    showError(error.message);
  }
}

function reason({ text: why, parameter, values = [] }) {
  const choose = (value) => {
    const input = inputs().find((one) => one.dataset.name === parameter);
    input.value = value;
    input.dispatchEvent(new Event("input"));
    input.focus();
    form.requestSubmit();
  };
  return h("p.card.reason", { role: "status" }, why, values.length && " Try ",
    values.map((value) =>
      h("button.quiet", { type: "button", click: () => choose(value) }, value)));
}

function showError(message) {
  const [, line, column, cause] =
    message.match(/^(?:syntax error at|the query,) line (\d+)(?:, column (\d+))?: (.*)/) ?? [];
  const click = () => putCaret(+line, +(column ?? 1));
  const where = h("button.quiet", { type: "button", click, title: "Go there" },
    `Line ${line}`, column && `, column ${column}`);
  markLine(line ? +line : null);
  $("#remark").replaceChildren(
    h("p.problem", { role: "alert" }, line ? [where, " ", cause] : message));
}

text.addEventListener("input", () => {
  const named = namedQuery();
  const isOwn = text.value !== named?.text;
  keepDraft(named?.name, lastText, isOwn ? text.value : "");
  lastText = text.value;
  askForParameters();
  edited({ query: named?.name ?? "", sparql: isOwn ? text.value : null });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  amend({ draft: null });
  run();
});
$("#stop").addEventListener("click", () => {
  amend({ draft: 1 }); // or a reload would start it again
  clear("Stopped.");
});
addEventListener("keydown", ({ key }) => key === "Escape" && $("#stop").click());
submitOnControlEnter(form);
