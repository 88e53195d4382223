// What all the scripts share. Text only ever enters the page as text nodes, never as HTML.

export const $ = (selector) => document.querySelector(selector);

/** An element. `name` may carry classes, as in "p.faint". Children that are falsy are left out. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(key, value);
    else element.setAttribute(key, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** A link, if the address is on the web. */
export function outside(address, text) {
  return /^https?:\/\//.test(address ?? "") ? h("a", { href: address }, text) : text;
}

export function wordLink(word, text) {
  return h("a", { href: `/?${new URLSearchParams({ word })}` }, text);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A bar for a number from 0 to 1. */
export function bar(value, label) {
  const filled = h("span");
  filled.style.width = `${100 * (value ?? 0)}%`;
  return h("span.bar", { role: "img", "aria-label": label }, filled);
}

/** Fetches JSON, one request at a time: a new one cancels the last, which then gives nothing. */
export function fetcher() {
  let controller;
  return async (address, options) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    if (!address) return null;
    try {
      const response = await fetch(address, { ...options, signal });
      if (!response.ok) throw new Error(await response.text());
      return await response.json();
    } catch (error) {
      if (signal.aborted) return null;
      throw error instanceof TypeError ? new Error("The server does not answer.") : error;
    }
  };
}

/** What this tab has kept under a name. A browser may forbid its storage, or have filled it. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Nothing depends on it that the address does not have too.
  }
}

export function submitOnControlEnter(form) {
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
}

export function showProblem(message) {
  $("#problem").textContent = message ?? "";
  $("#problem").hidden = !message;
}

export const settings = JSON.parse($("#settings")?.textContent ?? "{}");
