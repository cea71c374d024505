// Keeps games. Each tab has its own in its history, and localStorage lists those of all tabs.

const PREFIX = "combgames";

export function keptGames() {
  const ids = attempt(() => Object.keys(localStorage)) ?? [];
  const games = ids.filter((id) => id.startsWith(PREFIX)).map((id) => ({ ...read(id), id }));
  return games.filter((kept) => kept.game).sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

// Returns whether the browser had room for it.
export function keep(match) {
  const { game, side, name, headline, moves } = match.view;
  // If another tab has played on from here, its game and ours are now two.
  if (match.id && read(match.id)?.game !== match.kept) match.id = null;
  let isKept = true;
  if (match.id || moves.length) {
    match.id ??= `${PREFIX} ${Date.now()} ${Math.random()}`;
    match.kept = game;
    const { level, paused } = match;
    const entry = { game, side, level, paused, name, headline, plies: moves.length, time: Date.now() };
    isKept = Boolean(attempt(() => (localStorage[match.id] = JSON.stringify(entry))));
  }
  history.replaceState(match, "");
  return isKept;
}

export function forget(id) {
  localStorage.removeItem(id);
}

// The file is the library's own, so from_json reads it too.
export function download({ view, level }) {
  const saved = { ...JSON.parse(view.game), extra: { side: view.side, level } };
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(saved, null, 2))}`;
  const download = `${view.name || "game"}.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
}

function read(id) {
  return attempt(() => JSON.parse(localStorage[id]));
}

// Storage may be switched off, full or garbled.
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}
