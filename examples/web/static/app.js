// What the player does, and what follows from it.

import { askForGame } from "./opening.js";
import { $, drawGallery, drawMatch, levelOption, notify } from "./page.js";
import { run } from "./requests.js";
import { review } from "./review.js";
import { download, find, forget, isStale, keep, keptGames, remember } from "./storage.js";

const PAUSE_MS = 700; // A move stays in view this long before the computer answers it.

// The game on the board: Python's last `view` of it, the `level`, whether the computer is `paused`,
// and any `review`. Each game is a page of the browser's history, so Back returns to the one before.
let match = null;
let clicks = []; // those that Python has yet to answer

function fields(extra) {
  const { game, side, selected } = match.view;
  return { game, side, selected, level: match.level, ...extra };
}

// Whatever the player does drops all that was waiting.
function act(work) {
  clicks = [];
  run(work);
}

// Every change to a game comes through here.
function update(changes) {
  if (isStale(match)) return followOtherTab();
  if (changes.view) Object.assign(match, { review: null, reviewing: false, next: null });
  keep(Object.assign(match, changes));
  show();
}

// Shows the game with changes that are only this tab's business.
function show(changes) {
  remember(Object.assign(match, changes));
  drawMatch(match);
  if (match.reviewing) return review(match);
  if (match.view.turn !== "computer" || match.paused) return;
  run(async (ask) => update({ view: await ask("reply", fields(), PAUSE_MS) }));
}

function begin(view, settings) {
  if (!match || match.id) history.pushState(null, ""); // A game with no moves is not worth a page.
  match = { view, level: String(view.level ?? $("level").value), ...settings };
  update({});
}

// Shows this page of the history, with its game as that now stands.
function visit() {
  const copy = history.state;
  if (copy && isStale(copy)) {
    if (!match) showGallery();
    return act(async (ask) => show((match = await reopened(ask, copy.id))));
  }
  act(() => {
    const isDeleted = copy?.id && !copy.unsaved && !find(copy.id);
    match = isDeleted ? null : copy;
    if (!match) showGallery();
    else if (match.unsaved) update({}); // There may be room by now.
    else show();
  });
}

function showGallery() {
  drawGallery(keptGames(), resume, remove);
}

async function reopened(ask, id) {
  const { game, side, level, paused, time, unsaved } = find(id);
  const view = await ask("show", { game, side });
  return { view, id, level: levelOption(level).value, paused, time, unsaved };
}

function resume({ id }) {
  act(async (ask) => {
    match = await reopened(ask, id);
    history.pushState(null, "");
    show();
  });
}

// The computer moves only in the tab where the game is being played.
function followOtherTab() {
  act(async (ask) => {
    match = await reopened(ask, match.id);
    if (isStale(match)) return followOtherTab();
    show({ paused: true });
    notify("This game has gone on in another tab.");
  });
}

function remove({ id, name }) {
  if (!confirm(`Delete this game${name ? ` of ${name}` : ""}?`)) return;
  forget(id);
  visit();
}

function change(action, extra, paused = false) {
  act(async (ask) => update({ view: await ask(action, fields(extra)), paused }));
}

// Begins another game from this one, with the side and the level that are now chosen.
function beginAgain(action, extra) {
  act(async (ask) => {
    const { id, unsaved, view } = match;
    begin(await ask(action, { game: view.game, side: $("side").value, ...extra }));
    const back = ["Back to it", () => history.back()];
    if (unsaved) notify("This browser could not keep your last game.", ...back);
    else if (id && view.turn !== "nobody") notify("Your last game is kept.", ...back);
  });
}

// Quick clicks wait their turn, but none may land on a later position than it was meant for.
$("board").addEventListener("pick", ({ detail: target }) => {
  if (match.view.turn !== "you" || match.reviewing) return;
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

// Who played a finished game, and at what level, is history.
$("settings").onchange = ({ target }) => {
  const chosen = { side: $("side").value, level: $("level").value };
  if (match.view.turn === "nobody") act(() => show({ next: chosen }));
  else if (target === $("side")) change("show", { side: chosen.side }, true);
  else act(() => update({ level: chosen.level }));
};

for (const action of ["undo", "hint", "resign"]) $(action).onclick = () => change(action);
$("new").onclick = () => beginAgain("restart");
$("branch").onclick = () => {
  const ply = match.reviewing ? match.review.shown?.ply : null;
  beginAgain("branch", { ply: ply ?? match.view.moves.length });
};
$("go").onclick = () => act(() => update({ paused: false }));
$("review").onclick = () => act(() => show({ reviewing: true }));
$("leave").onclick = () => {
  act(() => show({ reviewing: false }));
  $("review").focus({ preventScroll: true });
};
$("home").onclick = () => {
  history.pushState(null, "");
  visit();
};
$("dismiss").onclick = () => notify();
$("download").onclick = () => download(match);
$("open").onclick = () => {
  const opened = (view) => begin(view, { paused: true, reviewing: view.file && view.can_review });
  askForGame(act, opened, visit);
};

addEventListener("failure", () => {
  clicks = [];
  const isInReview = match?.reviewing && match.review.shown;
  if (match && !isInReview) drawMatch({ ...match, paused: true }); // Nothing is thinking now.
});
addEventListener("storage", () => {
  if (!match) showGallery();
  else if (isStale(match)) followOtherTab();
});
addEventListener("popstate", visit);
$("unstarted").remove();
levelOption(keptGames()[0]?.level).selected = true;
visit();
