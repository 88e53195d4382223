// The address holds the whole view. The history adds how far it was scrolled, and what had focus.

import { keep, recall } from "./page.js";

// A browser never sends the fragment, so it may be of any length and reaches no proxy's log.
const IN_FRAGMENT = ["sparql", "text"];
const PAUSE = 150; // ms between writes; browsers refuse a page that rewrites its address too often
const SHOWN = "main > :not([hidden])";

// A reload takes the address as it was last written, which may be a moment behind.
const left = recall("left");
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (isReload && left?.written === location.href) history.replaceState(left.place, "", left.address);

let view = read(location);
let render, timer;
let writtenAt = -Infinity;
let turn = 0;
let isSettled = false;

history.scrollRestoration = "manual"; // the browser would restore it before the view is there

function read({ search, hash }) {
  return new URLSearchParams(`${search}&${hash.slice(1)}`);
}

export const isOurs = (address) => /^\/($|[?#])/.test(address);
export const asked = (name) => view.get(name);
export const isListed = (name, value) => view.getAll(name).includes(value);

/** The address of a view. A field that is null or undefined is left out. */
export function addressOf(fields, start = []) {
  const [search, fragment] = [new URLSearchParams(start), new URLSearchParams()];
  for (const [name, value] of Object.entries(fields)) {
    search.delete(name);
    for (const one of [value ?? []].flat()) search.append(name, one);
  }
  for (const name of IN_FRAGMENT.filter((name) => search.has(name))) {
    fragment.set(name, search.get(name));
    search.delete(name);
  }
  const part = (mark, pairs) => `${pairs}` && `${mark}${pairs}`.replaceAll("%2F", "/");
  return `/${part("?", search)}${part("#", fragment)}`;
}

/** The address of this view, with some fields changed. */
export const here = (changes = {}) => addressOf(changes, view);

/** Notes a change that the page already shows. Back passes over it, unless it is a `step`. */
export function amend(changes, { step = false } = {}) {
  if (step) return push(here(changes));
  view = read(new URL(here(changes), location));
  if (performance.now() - writtenAt > PAUSE) write();
  else writeSoon();
}

/** Puts a value among those of a field, or takes it out. */
export function enlist(name, value, isIn) {
  const others = view.getAll(name).filter((one) => one !== value);
  amend({ [name]: isIn ? [...others, value] : others });
}

export function go(address) {
  const before = here({ edge: null });
  if (address !== here()) push(address);
  arrive(before, null);
}

/** The evidence lies over a view, so that Back closes it and finds the view as it was. */
export function openEdge(edge) {
  push(here({ edge }), { ...place(), isOver: true });
  render(false);
}

export function closeEdge() {
  if (history.state?.isOver) return history.back();
  amend({ edge: null });
  render(false);
}

/** `show` is told whether more than the edge has changed, and resolves once the view is there. */
export function follow(show) {
  render = show;
  addEventListener("popstate", () => {
    const before = here({ edge: null });
    clearTimeout(timer);
    view = read(location);
    arrive(before, history.state);
  });
  arrive(null, history.state);
}

async function arrive(before, saved) {
  const isNew = !saved || !isSettled || before !== here({ edge: null });
  const own = ++turn;
  isSettled = false;
  await render(isNew);
  if (own !== turn) return;
  const heading = before === null ? null : document.querySelector(`${SHOWN} h1`);
  (focusables()[saved?.focus] ?? heading)?.focus({ preventScroll: true });
  scrollers().forEach((one, at) => one.scrollTo(...(saved?.scroll?.[at] ?? [0, 0])));
  isSettled = true;
}

const focusables = () =>
  [...document.querySelectorAll(`${SHOWN} :is(a, button, input, textarea, summary, [tabindex])`)];
const scrollers = () => [document.scrollingElement, ...document.querySelectorAll(".scrolls")];

function place() {
  if (!isSettled || asked("edge")) return history.state;
  return {
    scroll: scrollers().map((one) => [one.scrollLeft, one.scrollTop]),
    focus: focusables().indexOf(document.activeElement),
  };
}

function push(address, state = null) {
  write();
  history.pushState(state, "", address);
  view = read(location);
}

function write() {
  clearTimeout(timer);
  writtenAt = performance.now();
  history.replaceState(place(), "", here());
}

function writeSoon() {
  clearTimeout(timer);
  timer = setTimeout(write, PAUSE);
}

const isLeaving = (link) => link && !isOurs(link.getAttribute("href"));

addEventListener("scroll", writeSoon, { capture: true });
addEventListener("click", ({ target }) => isLeaving(target.closest("a")) && write());
addEventListener("pagehide", () =>
  keep("left", { written: location.href, address: here(), place: place() }));
