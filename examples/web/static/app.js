import { attachBoard } from "../board.js";

const $ = (id) => document.getElementById(id);
let view = null; // the server's last answer, which holds the saved game
let queue = Promise.resolve();
let waiting = 0;

// Requests go one at a time, each with the game as the one before left it.
function act(action, extra = {}, wanted = () => true) {
  waiting += 1;
  document.querySelector("main").ariaBusy = "true";
  queue = queue
    .then(() => wanted() && ask(action, extra))
    .catch((error) => ($("error").textContent = error.message))
    .finally(() => (document.querySelector("main").ariaBusy = String(--waiting > 0)));
  return queue;
}

async function ask(action, extra) {
  const body = new FormData();
  const fields = { game: view?.game ?? "", level: $("level").value, side: $("side").value, ...extra };
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  for (const target of view?.selected ?? []) body.append("selected", target);
  const response = await fetch(`api/${action}`, { method: "POST", body }).catch(() => {
    throw new Error("The server does not answer. Your game is kept: reload when it is back.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  view = answer;
  draw();
  if (view.turn === "computer") act("reply", {}, () => view.turn === "computer");
  localStorage.combgames = JSON.stringify({ game: view.game, level: fields.level, side: fields.side });
}

function draw() {
  showBoard(view.svg);
  $("name").value = view.name;
  $("status").textContent = view.status + (view.turn === "computer" ? " …" : "");
  $("note").textContent = view.note;
  $("error").textContent = "";
  $("moves").textContent = view.moves.join("\n");
  $("moves").scrollTop = $("moves").scrollHeight;
  $("undo").disabled = !view.can_undo;
  $("hint").disabled = view.turn !== "you";
}

const showBoard = attachBoard($("board"), (target) => {
  const clickedOn = view.game; // A click that waits its turn must not land on a later position.
  if (view.turn === "you") act("pick", { target }, () => view.game === clickedOn);
});

$("name").onchange = $("new").onclick = () => act("new", { name: $("name").value || $("name")[0].value });
$("level").onchange = $("side").onchange = () => act("show");
$("undo").onclick = () => act("undo", {}, () => view?.can_undo);
$("hint").onclick = () => act("hint", {}, () => view?.turn === "you");
$("upload").onclick = () => $("file").click();
$("file").onchange = async () => {
  if ($("file").files.length) await act("open", { game: "", file: $("file").files[0] });
  $("file").value = "";
};
$("download").onclick = () => {
  const href = "data:application/json," + encodeURIComponent(view.game);
  Object.assign(document.createElement("a"), { href, download: "game.json" }).click();
};

try {
  const { game, level, side } = JSON.parse(localStorage.combgames);
  [$("level").value, $("side").value] = [level, side];
  act("show", { game });
} catch {
  $("new").click(); // Nothing is stored yet.
}
