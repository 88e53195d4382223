// The SPARQL editor: the named queries, their parameters, and the answer as a table.

import { $, counted, fetcher, h, outside, settings } from "./page.js";

const ROWS_AT_ONCE = 200;
const DECLARATION = /^#\s*@param\s+(\w+)\s*:\s*(\w+)[ \t]*(?:=[ \t]*(.*))?/gm;
const form = $("#editor form");
const text = form.elements.query;
const status = form.querySelector("output");
const fetchAnswer = fetcher();
const typed = new Map([["word", settings.example]]); // values last from one query to the next
let answer = null;

export function showEditor(chosen) {
  const links = settings.queries.map(({ name, description }) =>
    h("a", { href: `/?query=${name}`, title: description, "aria-current": name === chosen }, name));
  const hadFocus = $("#named").contains(document.activeElement);
  $("#named").replaceChildren(...links);
  if (hadFocus) $("#named [aria-current=true]")?.focus();
  text.value = settings.queries.find(({ name }) => name === chosen)?.text ?? "";
  askForParameters();
  fetchAnswer(null);
  present(null, "");
  if (text.value && form.checkValidity()) run();
}

function askForParameters() {
  const fields = [...text.value.matchAll(DECLARATION)].map(([, name, kind, preset]) => {
    const value = typed.get(name) ?? preset ?? "";
    const placeholder = kind === "synset" ? "02084071-n" : kind;
    const input = (event) => typed.set(name, event.target.value);
    return h("label", {}, name, h("input", { "data-name": name, value, placeholder, input, required: "" }));
  });
  $("#parameters").replaceChildren(...fields);
}

async function run() {
  const fields = [...$("#parameters").querySelectorAll("input")];
  const parameters = Object.fromEntries(fields.map((field) => [field.dataset.name, field.value]));
  const started = performance.now();
  status.value = "Running…";
  try {
    const body = JSON.stringify({ query: text.value, parameters });
    const found = await fetchAnswer("/api/query", { method: "POST", body });
    const took = `${Math.round(performance.now() - started).toLocaleString("en")} ms`;
    if (found) present(found, `${counted(found.rows.length, "row")} in ${took}`);
  } catch (error) {
    present(null, "");
    $("#answer").replaceChildren(h("p.problem", { role: "alert" }, error.message));
    $("#answer").hidden = false;
  }
}

function present(found, message) {
  answer = found;
  status.value = message;
  $("#answer").hidden = $("#more").hidden = !found;
  if (!found) return;
  const headings = h("tr", {}, found.columns.map((name) => h("th", {}, name)));
  $("#answer").replaceChildren(h("table", {}, h("thead", {}, headings), h("tbody")));
  showMoreRows();
}

function showMoreRows() {
  const body = $("#answer tbody");
  const next = answer.rows.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE);
  body.append(...next.map((row) => h("tr", {}, row.map(cell))));
  const left = answer.rows.length - body.rows.length;
  $("#more").hidden = !left;
  $("#more").textContent = `Show more (${counted(left, "row")} left)`;
}

function cell(value, column) {
  if (value === null) return h("td");
  if (answer.numeric[column]) {
    return h("td.number", { title: value }, /\.\d{5,}$/.test(value) ? (+value).toFixed(4) : value);
  }
  if (!value.startsWith(settings.base)) return h("td", {}, outside(value, value));
  const path = value.slice(settings.base.length).replace(/^[/\\\s]+/, "");
  return h("td.iri", {}, h("a", { href: `/${path}` }, path));
}

text.addEventListener("input", askForParameters);
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit();
  }
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
$("#more").addEventListener("click", showMoreRows);
