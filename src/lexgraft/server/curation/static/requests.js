// Asking the review server, and telling it a decision.

const UNDONE_AT_MOST = 200;
const advised = new Map();

export async function ask(address, options) {
  const response = await fetch(address, options).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("The server does not answer, so nothing was saved. Start it, and try again.");
  });
  if (response.ok) return response.json();
  throw Object.assign(new Error(await response.text()), { isStale: response.status === 409 });
}

/** The models' advice on one addition. That on the next is fetched meanwhile. */
export function adviceOn(id, next) {
  for (const other of advised.keys()) if (other !== id && other !== next) forget(other);
  for (const one of [id, next]) {
    if (!one || advised.has(one)) continue;
    const controller = new AbortController();
    const answer = ask(`/api/advice?${new URLSearchParams({ id: one })}`, controller);
    answer.catch(() => advised.get(one)?.answer === answer && advised.delete(one));
    advised.set(one, { controller, answer });
  }
  return advised.get(id).answer;
}

function forget(id) {
  advised.get(id)?.controller.abort();
  advised.delete(id);
}

async function send({ id, version }, marks) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ id, version, marks });
  const saved = await ask("/api/decide", { method: "POST", headers, body });
  forget(id);
  return saved.version;
}

// Each tab undoes its own decisions, also after a reload.
const done = () => JSON.parse(sessionStorage.done ?? "[]");
const keep = (steps) => (sessionStorage.done = JSON.stringify(steps.slice(-UNDONE_AT_MOST)));

export const canUndo = () => done().length > 0;

/** Changes some of a card's marks. `said` tells of it in words. */
export async function decide(card, changes, said) {
  const curator = localStorage.curator || card.marks.curator;
  const version = await send(card, { ...card.marks, curator, ...changes });
  keep([...done(), { id: card.id, version, marks: card.marks, said }]);
}

/** Takes back the last decision, and gives it. One that was overruled since is dropped. */
export async function undo() {
  const last = done().at(-1);
  const drop = () => keep(done().slice(0, -1));
  await send(last, last.marks).catch((error) => {
    if (!error.isStale) throw error;
    drop();
    throw Object.assign(error, { id: last.id });
  });
  drop();
  return last;
}
