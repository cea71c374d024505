// Draws the page. It decides nothing.

import { attachBoard, writeNote } from "../board.js";

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const showBoard = attachBoard($("board"), (target) => {
  $("board").dispatchEvent(new CustomEvent("pick", { detail: target }));
});

// The second half of a double click, or a key that is held, would act twice, or press whichever
// button has come to that place since.
function ignoreRepeats(event) {
  const isRepeat = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
  if (!isRepeat || !event.target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}
for (const type of ["click", "keydown"]) addEventListener(type, ignoreRepeats, { capture: true });

// The option for a level's number or its name.
export function levelOption(level) {
  const options = [...$("level").options];
  const named = (text) => options.find(({ value, dataset }) => [value, dataset.name].includes(text));
  return named(String(level)) ?? named("medium");
}

export function drawGallery(kept, resume, remove) {
  showScreen("gallery", "combgames");
  $("unsaved").hidden = true;
  const rows = kept.map((game) => {
    const name = game.name || "A saved game";
    const lines = describe(game).map((line) => element("small", {}, line));
    return element(
      "li",
      {},
      element("button", { onclick: () => resume(game) }, element("strong", {}, name), ...lines),
      element("button", { onclick: () => remove(game), ariaLabel: `Delete ${name}` }, "×"),
    );
  });
  $("kept").querySelector("ul").replaceChildren(...rows);
  $("kept").hidden = !rows.length;
}

function describe({ headline, plies, names, side, level, time, unsaved }) {
  const against = `You play ${side} · level ${levelOption(level).text}`;
  const date = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [
    headline && `${headline} · ${plies} ${plies === 1 ? "move" : "moves"}`,
    names ?? (side === "both" ? "Two people play" : against),
    unsaved ? "Not kept: download it before you leave" : time && date,
  ].filter(Boolean);
}

export function drawMatch({ view, level, next, paused, unsaved }) {
  showScreen("play", view.title ?? view.name);
  $("play").className = "";
  $("unsaved").hidden = !unsaved;
  showBoard(view.svg);
  const thinking = view.turn === "computer" && !paused;
  say(thinking ? "The computer is thinking…" : view.headline, view.news, view.reason);
  $("status").className = view.refused ? "refused" : view.turn;

  const focused = document.activeElement;
  const over = view.turn === "nobody";
  $("go").hidden = view.turn !== "computer" || !paused;
  $("review").hidden = !view.can_review;
  $("hint").hidden = $("resign").hidden = over;
  $("hint").disabled = $("resign").disabled = view.turn !== "you";
  $("undo").disabled = !view.can_undo;
  $("branch").hidden = !view.file?.can_go_on;
  if (focused.hidden || focused.disabled) $("board").focus({ preventScroll: true });

  view.players.forEach((name, i) => ($("side")[i].text = `${name} (${$("side")[i].value})`));
  $("next").hidden = !over;
  $("side").value = next?.side ?? view.side;
  levelOption(next?.level ?? level).selected = true;
  $("source").hidden = !view.file;
  $("names").textContent = view.file?.names ?? "";
  $("about").textContent = view.file?.about ?? "";
  writeNote($("rules"), view.rules);
  $("moves").textContent = view.moves.join("\n") || "None yet.";
  $("moves").scrollTop = $("moves").scrollHeight;
}

export function say(headline, news, reason) {
  $("headline").textContent = headline;
  $("news").textContent = news;
  writeNote($("reason"), reason);
}

// A message at the foot of the window, perhaps with a button. With no text it goes away.
export function notify(text, label, onclick) {
  $("notice").hidden = !text;
  $("error").textContent = text ?? "";
  Object.assign($("remedy"), { textContent: label, onclick, hidden: !label });
}

export function setBusy(busy) {
  document.querySelector("main").ariaBusy = String(busy);
  $("busy").hidden = !busy;
}

function showScreen(id, title) {
  document.title = $("title").textContent = title;
  if (!$(id).hidden) return;
  $("gallery").hidden = id !== "gallery";
  $("play").hidden = $("home").hidden = $("download").hidden = id !== "play";
  scrollTo(0, 0);
  $(id === "play" ? "board" : "title").focus({ preventScroll: true });
}
