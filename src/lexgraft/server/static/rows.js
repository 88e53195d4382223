// A query's answer as a table, and as a file.

import { amend, asked } from "./address.js";
import { $, counted, h, outside, settings } from "./page.js";

const ROWS_AT_ONCE = 200;
const LONG = 40; // characters; a column with such a text gets room for a sentence
const FORMULA = new RegExp(settings.formula);
let answer = null;
let fileName;

export function showRows(found, name) {
  [answer, fileName] = [found, name];
  $("#answer").hidden = $("#more").hidden = $("#saving").hidden = !found?.rows.length;
  $("#answer").replaceChildren();
  if (!found?.rows.length) return;
  const headings = found.columns.map((column, at) =>
    h(found.kinds[at] === "number" ? "th.number" : "th", { scope: "col" }, breakable(column)));
  $("#answer").append(h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody")));
  showUpTo(Math.max(Number(asked("rows")) || 0, ROWS_AT_ONCE));
}

const breakable = (name) => name.split(/(?<=_)/).flatMap((part) => [part, h("wbr")]);

function showUpTo(count) {
  const body = $("#answer tbody");
  for (const row of answer.rows.slice(body.rows.length, count)) {
    body.append(h("tr", {}, row.map(cell)));
  }
  const left = answer.rows.length - body.rows.length;
  $("#more").hidden = !left;
  $("#more").textContent = `Show more (${counted(left, "row")} left)`;
}

function cell(value, column) {
  if (value === null) return h("td");
  if (answer.kinds[column] === "number") {
    const isLong = /\.\d{5,}/.test(value);
    const short = Math.abs(value) < 0.01 ? (+value).toPrecision(2) : (+value).toFixed(4);
    return h("td.number", { title: value }, isLong ? short : value);
  }
  if (value.startsWith(settings.base)) {
    const path = value.slice(settings.base.length).replace(/^[/\\\s]+/, "");
    const link = h("a", { href: `/${path}`, title: value }, path.replace(/^synset\//, ""));
    return h(path.length > LONG ? "td.long" : "td.iri", {}, link);
  }
  const [prefix, namespace] =
    Object.entries(settings.prefixes).find(([, start]) => value.startsWith(start)) ?? [];
  if (prefix) {
    const term = value.slice(namespace.length);
    const href = prefix === "lg" ? `/vocabulary/${term}` : value;
    return h("td.iri", {}, h("a", { href, title: value }, `${prefix}:${term}`));
  }
  return value.length > LONG
    ? h("td.long", {}, outside(value, value))
    : h("td", {}, outside(value, breakable(value)));
}

/** As `query --format csv`: an apostrophe keeps a spreadsheet from running a text as a formula. */
function asCsv({ columns, kinds, rows }) {
  const quoted = (text) => (/[,;\t"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const safe = (text, at) => (kinds[at] !== "number" && FORMULA.test(text) ? `'${text}` : text);
  const line = (row) => row.map((value, at) => quoted(safe(value ?? "", at))).join(",") || '""';
  return [columns, ...rows].map((row) => `${line(row)}\n`).join("");
}

/** Numbers keep their own digits, which a JavaScript number might not. */
function asJson({ columns, kinds, rows }) {
  const written = (value, kind) => kind === "text" ? JSON.stringify(value)
    : kind === "truth" || Number.isFinite(+value) ? value : null;
  const field = (value, at) => `${JSON.stringify(columns[at])}: ${written(value, kinds[at])}`;
  return `[\n${rows.map((row) => `{${row.map(field).join(", ")}}`).join(",\n")}\n]\n`;
}

const FORMATS = { csv: ["text/csv", asCsv], json: ["application/json", asJson] };
for (const [suffix, [type, write]] of Object.entries(FORMATS)) {
  $(`#save-${suffix}`).addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([write(answer)], { type }));
    h("a", { href, download: `${fileName}.${suffix}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

$("#more").addEventListener("click", () => {
  const rows = $("#answer tbody").rows;
  const first = rows.length;
  amend({ rows: first + ROWS_AT_ONCE });
  showUpTo(first + ROWS_AT_ONCE);
  $("#answer").scrollTop = rows[first].offsetTop - $("#answer thead").offsetHeight;
  if ($("#more").hidden) $("#answer").focus();
});
