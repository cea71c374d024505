// Keeps games. There is one entry for each, and it is the truth: a tab's history has only copies.

// Apps on one host share its storage, so each key begins with its app's path. Version 1's keys
// have none: every app lists those games, and the first to change one takes it over.
const HOME = `${new URL("..", import.meta.url).pathname} `;
const PREFIX = "combgames";

const unsaved = new Map(); // the entries that the browser refused, for as long as the page lives

export function keptGames() {
  const keys = [...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()];
  const ids = new Set(keys.map((key) => (key.startsWith(HOME) ? key.slice(HOME.length) : key)));
  const games = [...ids].filter((id) => id.startsWith(PREFIX)).map(find);
  return games.filter(Boolean).sort((a, b) => b.time - a.time);
}

// The latest entry for a game, if there is one.
export function find(id) {
  const entries = [unsaved.get(id), read(HOME + id), read(id)].filter((entry) => entry?.game);
  return entries.map((entry) => ({ time: 0, ...entry, id })).sort((a, b) => b.time - a.time)[0];
}

// Whether the game has changed since this copy of it was made, in this tab or another.
export function isStale({ id, time = -1 }) {
  return Boolean(id) && find(id)?.time > time;
}

// Gives the match its `id` and `time`, and marks it `unsaved` if the browser has no room.
export function keep(match) {
  const { game, side, title: name, headline, moves, file } = match.view;
  if (!match.id && !moves.length) return;
  match.id ??= `${PREFIX} ${Date.now()} ${Math.random()}`;
  match.time = Math.max(Date.now(), (match.time ?? 0) + 1); // Clocks can be set back.
  const { id, time, level, paused } = match;
  const row = { name, headline, plies: moves.length, names: file?.names };
  const entry = { game, side, level, paused, time, ...row };
  match.unsaved = !attempt(() => (localStorage[HOME + id] = JSON.stringify(entry)));
  if (match.unsaved) return unsaved.set(id, { ...entry, unsaved: true });
  unsaved.delete(id);
  localStorage.removeItem(id);
}

export function forget(id) {
  unsaved.delete(id);
  for (const key of [HOME + id, id]) attempt(() => localStorage.removeItem(key));
}

// Puts a copy in this page of the history, so that a reload or Back shows it at once.
export function remember(match) {
  attempt(() => history.replaceState(match, ""));
}

// The file is the library's own, so from_json reads it too.
export function download({ view, level }) {
  const saved = { ...JSON.parse(view.game), extra: { side: view.side, level } };
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(saved, null, 2))}`;
  const download = `${view.title}.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
}

function read(key) {
  return attempt(() => JSON.parse(localStorage[key]));
}

// Storage may be switched off, full or garbled.
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}
