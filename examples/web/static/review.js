// Goes through a finished game, with a verdict on each move.

import { $, element, notify, say, showBoard } from "./page.js";
import { run } from "./requests.js";

const NAMES = {
  best: "the best move",
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};
const PLURALS = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };

export function review({ game, side, moves: { length } }) {
  const moves = [];

  async function judgeAll(ask) {
    while (moves.length < length) {
      say("Reviewing…", `Move ${moves.length + 1} of ${length}.`, "");
      moves.push(...(await ask("review", { game, side, ply: moves.length })).moves);
    }
    const rows = moves.map((move, index) => row(move, index, () => lookAt(index)));
    $("verdicts").querySelector("ol").replaceChildren(...rows);
    $("tally").textContent = tally(moves);
    const yours = (move) => move.better && (side === "both" || move.player === "You");
    lookAt(Math.max(moves.findIndex(yours), 0));
  }

  function lookAt(index) {
    if (!moves[index]) return;
    const { player, words, judgement, comment, better } = moves[index];
    $("earlier").onclick = () => lookAt(index - 1);
    $("later").onclick = () => lookAt(index + 1);
    $("earlier").ariaDisabled = index === 0;
    $("later").ariaDisabled = index === length - 1;
    notify();
    run(async (ask) => {
      // A poor move is shown before it was made, so that the better one can be pointed out.
      showBoard((await ask("look", { game, side, ply: better ? index : index + 1, better })).svg);
      const arrow = better ? " The green arrow is better." : "";
      say(`Move ${index + 1}: ${NAMES[judgement]}`, `${player} chose ${words}.${arrow}`, comment);
      $("status").className = judgement;
      if (!$("play").className) {
        $("play").className = "reviewing";
        $("later").focus({ preventScroll: true });
      }
      mark(index);
    });
  }

  run(judgeAll);
}

function row({ player, move, judgement }, index, onclick) {
  const verdict = element("span", { className: "verdict" }, judgement);
  const text = `${index + 1}. ${player}: ${move}`;
  return element("li", {}, element("button", { className: judgement, onclick }, text, verdict));
}

function mark(index) {
  const list = $("verdicts").querySelector("ol");
  const buttons = list.querySelectorAll("button");
  buttons.forEach((button, each) => (button.ariaCurrent = each === index));
  list.scrollTop = buttons[index].offsetTop - list.clientHeight / 2;
}

function tally(moves) {
  const lines = [...new Set(moves.map((move) => move.player))].map((player) => {
    const faults = Object.entries(PLURALS).flatMap(([kind, plural]) => {
      const { length } = moves.filter((move) => move.player === player && move.judgement === kind);
      return length ? `${length} ${length === 1 ? kind : plural}` : [];
    });
    return `${player}: ${faults.join(", ") || "no mistakes"}.`;
  });
  return lines.join("\n");
}
