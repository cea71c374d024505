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

export function drawGallery(kept, resume, remove) {
  showScreen("gallery", "combgames");
  const rows = kept.map((game) => {
    const name = game.name || "A saved game";
    const moves = `${game.plies} ${game.plies === 1 ? "move" : "moves"}`;
    const detail = element("small", {}, game.headline ? `${game.headline} · ${moves}` : "");
    return element(
      "li",
      {},
      element("button", { onclick: () => resume(game) }, element("strong", {}, name), detail),
      element("button", { onclick: () => remove(game), ariaLabel: `Delete ${name}` }, "×"),
    );
  });
  $("kept").querySelector("ul").replaceChildren(...rows);
  $("kept").hidden = !rows.length;
}

export function drawMatch({ view, level, paused }) {
  showScreen("play", view.name || "A saved game");
  $("play").className = "";
  showBoard(view.svg);
  const thinking = view.turn === "computer" && !paused;
  say(thinking ? "The computer is thinking…" : view.headline, view.news, view.reason);
  $("status").className = view.refused ? "refused" : view.turn;

  const focused = document.activeElement;
  const over = view.turn === "nobody";
  $("go").hidden = view.turn !== "computer" || !paused;
  $("review").hidden = !over || !view.moves.length;
  $("hint").hidden = $("resign").hidden = over;
  $("hint").disabled = $("resign").disabled = view.turn !== "you";
  $("undo").disabled = !view.can_undo;
  if (focused.hidden || focused.disabled) $("board").focus({ preventScroll: true });

  view.players.forEach((name, i) => ($("side")[i].text = `${name} (${$("side")[i].value})`));
  $("side").value = view.side;
  $("level").value = level;
  writeNote($("rules"), view.rules);
  $("moves").textContent = view.moves.join("\n") || "None yet.";
  $("moves").scrollTop = $("moves").scrollHeight;
}

export function say(headline, news, reason) {
  $("headline").textContent = headline;
  $("news").textContent = news;
  writeNote($("reason"), reason);
}

// A message over the top of the page, perhaps with a button. With no text it goes away.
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
