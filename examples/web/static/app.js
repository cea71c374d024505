// What the player does, and what follows from it.

import { $, drawGallery, drawMatch, notify } from "./page.js";
import { run } from "./requests.js";
import { review } from "./review.js";
import { download, forget, keep, keptGames } from "./storage.js";

const PAUSE_MS = 700; // A move stays in view this long before the computer answers it.

// The game on the board: Python's last `view` of it, the `level`, and whether the computer is
// `paused`. Each game is a page of the browser's history, so Back returns to the one before.
let match = null;
let clicks = []; // those that Python has yet to answer

function fields(extra) {
  const { game, side, selected } = match.view;
  return { game, side, selected, level: match.level, ...extra };
}

// Whatever the player does drops all that was waiting.
function act(work) {
  notify();
  clicks = [];
  run(work);
}

function update(changes) {
  Object.assign(match, changes);
  if (!keep(match)) notify("This browser cannot keep the game. Download it before you leave.");
  draw();
}

function draw() {
  drawMatch(match);
  if (match.view.turn !== "computer" || match.paused) return;
  run(async (ask) => update({ view: await ask("reply", fields(), PAUSE_MS) }));
}

function begin(view, settings) {
  history.pushState(null, "");
  match = { view, level: view.level ?? $("level").value, ...settings };
  update();
}

// Shows this page of the history.
function visit() {
  act(() => {});
  match = history.state;
  if (match) draw();
  else drawGallery(keptGames(), resume, remove);
}

function resume({ id, game, side, level, paused }) {
  act(async (ask) => begin(await ask("show", { game, side }), { id, kept: game, level, paused }));
}

function remove({ id, name }) {
  if (!confirm(`Delete this game${name ? ` of ${name}` : ""}?`)) return;
  forget(id);
  visit();
}

function change(action, extra, paused = false) {
  act(async (ask) => update({ view: await ask(action, fields(extra)), paused }));
}

// Quick clicks wait their turn, but none may land on a later position than it was meant for.
$("board").addEventListener("pick", ({ detail: target }) => {
  if (match.view.turn !== "you") return;
  if (clicks.length) return clicks.push(target);
  const [{ game }, mine] = [match.view, [target]];
  act(async (ask) => {
    for (clicks = mine; mine.length; mine.shift()) {
      update({ view: await ask("pick", fields({ target: mine[0] })), paused: false });
      if (match.view.game !== game) mine.length = 0;
    }
  });
});

for (const card of document.querySelectorAll(".card")) {
  const { name } = card.dataset;
  card.onclick = () => act(async (ask) => begin(await ask("new", { name, side: "first" })));
}

$("new").onclick = () =>
  act(async (ask) => {
    const { game, side, turn, moves } = match.view;
    begin(await ask("restart", { game, side }));
    if (turn === "nobody" || !moves.length) return;
    notify("Your last game is kept.", "Back to it", () => history.back());
  });

for (const action of ["undo", "hint", "resign"]) $(action).onclick = () => change(action);
$("side").onchange = () => change("show", { side: $("side").value }, true);
$("level").onchange = () => update({ level: $("level").value });
$("go").onclick = () => update({ paused: false });
$("review").onclick = () => act(() => review(match.view));
$("leave").onclick = () => {
  visit();
  $("review").focus();
};
$("home").onclick = () => {
  history.pushState(null, "");
  visit();
};
$("dismiss").onclick = () => notify();

$("download").onclick = () => download(match);
$("upload").onclick = () => $("file").click();
$("file").onchange = () => {
  const [file] = $("file").files;
  $("file").value = "";
  if (!file) return;
  if (file.size > $("file").dataset.limit) return notify("That file is too large to be a game.");
  // Unless the file names a side, nobody can tell which is the computer's.
  act(async (ask) => begin(await ask("open", { file, side: "both" }), { paused: true }));
};

addEventListener("failure", () => {
  clicks = [];
  if (match) drawMatch({ ...match, paused: true }); // Nothing is thinking now.
});
addEventListener("popstate", visit);
$("level").value = keptGames()[0]?.level ?? "medium";
visit();
