// A sense's edges, grouped by relation, with a filter if they are many.

import { amend, asked, enlist, isListed } from "./address.js";
import { age, badge, evidenceLink, isAfter, isNew, relationName, senseLink } from "./links.js";
import { bar, counted, h } from "./page.js";

const FEW = 6; // of a group, until all are asked for
const FEWEST_TO_FILTER = 12;
const UPWARD = ["hypernym", "instance_hypernym"];
const DOWNWARD = ["hyponym", "instance_hyponym"];

const kindOf = (edge) => edge.role ?? edge.relation;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Under a path from the root, the kinds come first: the path has shown the way up. */
export function edgeList(id, edges, synsets, hasPath) {
  const first = hasPath ? [...DOWNWARD, ...UPWARD] : [...UPWARD, ...DOWNWARD];
  const relations = [...new Set([...first, ...edges.map(kindOf)])];
  const canFilter = edges.length >= FEWEST_TO_FILTER;
  const hasBothAges = edges.some(isNew) && !edges.every(isNew);
  const [groups, count] = [h("div"), h("output.faint")];
  const field = `filter.${id}`;

  function fill() {
    const onlyNew = canFilter && hasBothAges && isListed("new", id);
    const wanted = edges.filter((edge) => !onlyNew || isNew(edge));
    const kept = matching(wanted, synsets, (canFilter && asked(field)) || "");
    count.value = kept.length < edges.length
      ? `${kept.length.toLocaleString("en")} of ${counted(edges.length, "edge")}`
      : counted(edges.length, "edge");
    groups.replaceChildren(...relations.flatMap((relation) => {
      const members = kept.filter((edge) => kindOf(edge) === relation);
      return members.length ? group(`${id}/${relation}`, members, synsets) : [];
    }));
  }

  const input = ({ target }) => fill(amend({ [field]: target.value || null }));
  const change = ({ target }) => fill(enlist("new", id, target.checked));
  const onlyNew = h("input", { type: "checkbox", change });
  onlyNew.checked = isListed("new", id);
  fill();
  return h("div.edges", {},
    canFilter && h("p.filter", {},
      h("input", {
        type: "search", placeholder: "Filter", "aria-label": "Filter the edges",
        autocapitalize: "none", value: asked(field) ?? "", input,
      }),
      hasBothAges && h("label.faint", {}, onlyNew, " only new"),
      count),
    groups);
}

/** Those that have every typed word. It is best found in the name, and least in the definition. */
function matching(edges, synsets, typed) {
  const words = plain(typed).split(/\s+/);
  const having = (depth) => edges.filter(({ relation, role, target, target_lemma: lemma }) => {
    const { lemmas, definition } = synsets[target];
    const parts = [lemma ?? lemmas[0], lemmas, definition].slice(0, depth);
    const text = plain([relationName(role ?? relation), ...parts.flat()].join(" "));
    return words.every((word) => text.includes(word));
  });
  return [...new Set([1, 2, 3].flatMap(having))];
}

function group(key, edges, synsets) {
  const name = relationName(kindOf(edges[0]));
  const rows = h("ul", { "aria-label": name });
  const canFold = edges.length > FEW + 1;
  const click = () => fill(enlist("all", key, !isListed("all", key)));
  // It stands above the rows, so that it stays in its place however many they are.
  const toggle = h("button.quiet", { type: "button", click });

  function fill() {
    const isWhole = !canFold || isListed("all", key);
    toggle.textContent = isWhole ? "Show fewer" : `Show all ${edges.length.toLocaleString("en")}`;
    toggle.setAttribute("aria-expanded", isWhole);
    const listed = isWhole ? edges : edges.slice(0, FEW);
    rows.replaceChildren(...listed.map((edge) => row(edge, synsets[edge.target])));
  }

  fill();
  return h("section.group", {},
    h("div", {}, h("h3", {}, name, " ", h("span.faint", {}, edges.length.toLocaleString("en"))),
      canFold && toggle),
    rows);
}

function row(edge, target) {
  const link = senseLink(target, edge.target_lemma);
  const synonyms = target.lemmas.filter((one) => one !== link.textContent);
  const weight = edge.weight?.toFixed(2);
  const label = `Evidence for ${relationName(kindOf(edge))}: ${link.textContent}`;
  return h(`li.edge.${age(edge)}`, {},
    h("span", {}, link, h("span.synonyms", {}, synonyms.map((one) => `, ${one}`)), " ", badge(edge),
      " ", h("span.faint", {}, target.definition)),
    h("a.why", { ...evidenceLink(edge), "aria-label": label, title: label },
      isAfter() && bar(edge.weight, `weight ${weight}`), "evidence"));
}
