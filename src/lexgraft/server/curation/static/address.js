// The address holds the whole view: the filters, the addition, and any open dialog.

const OF_A_DIALOG = ["panel", "q"];

export const asked = () => new URLSearchParams(location.search);

/** The address with these parameters changed. An empty one is left out, and a list is repeated. */
export function changed(changes) {
  const parameters = asked();
  // A bare address would mean the filters of the command line.
  const show = parameters.get("show") ?? "open";
  for (const [name, value] of Object.entries({ show, ...changes })) {
    parameters.delete(name);
    for (const one of [value].flat()) if (one) parameters.append(name, one);
  }
  return `/?${parameters}`;
}

export const NO_DIALOG = Object.fromEntries(OF_A_DIALOG.map((name) => [name, null]));

/** The query that decides what lies under any dialog. */
export const listQuery = () => changed(NO_DIALOG).slice(1);

export const amend = (changes) => history.replaceState(history.state, "", changed(changes));

/** Back does not return to a dialog that has done its job. */
export function visit(changes) {
  const address = changed({ ...NO_DIALOG, ...changes });
  const replaces = asked().has("panel") || address === changed({});
  history[replaces ? "replaceState" : "pushState"]({ isOpened: "panel" in changes }, "", address);
}
