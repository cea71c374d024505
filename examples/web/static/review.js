// Goes through a game, with a verdict on each move. All that it learns is kept in `match.review`,
// so a reload carries on from the same place.

import { $, element, say, showBoard } from "./page.js";
import { run } from "./requests.js";
import { remember } from "./storage.js";

const NAMES = {
  best: "the best move",
  good: "a good move",
  inaccuracy: "an inaccuracy",
  mistake: "a mistake",
  blunder: "a blunder",
};
const PLURALS = { blunder: "blunders", mistake: "mistakes", inaccuracy: "inaccuracies" };

export function review(match) {
  const { game, side, moves: { length } } = match.view;
  const found = (match.review ??= { moves: [] });
  const { moves } = found;
  const verdicts = () => JSON.stringify(moves, ["judgement", "scores", "exact"]);

  async function judgeAll(ask) {
    while (moves.length < length) {
      say("Reviewing…", `Move ${moves.length + 1} of ${length}.`, "");
      moves.push(...(await ask("review", { game, side, ply: moves.length })).moves);
      remember(match);
    }
    Object.assign(found, await ask("sum_up", { game, verdicts: verdicts() }));
    await fetchBoard(ask, found.first - 1);
    drawAll();
  }

  // A poor move is shown before it was made, so that the better one can be pointed out.
  async function fetchBoard(ask, index) {
    const { better } = moves[index];
    const ply = better ? index : index + 1;
    const seen = await ask("look", { game, side, ply, better, verdicts: verdicts() });
    found.shown = { index, ply, ...seen };
    remember(match);
  }

  function lookAt(index) {
    if (!moves[index]) return;
    aimSteps(index); // Quick presses each count, though only the last is drawn.
    run(async (ask) => {
      await fetchBoard(ask, index);
      drawMove(found);
    });
  }

  function aimSteps(index) {
    $("earlier").onclick = () => lookAt(index - 1);
    $("later").onclick = () => lookAt(index + 1);
    $("earlier").ariaDisabled = index === 0;
    $("later").ariaDisabled = index === length - 1;
  }

  function drawAll() {
    $("play").className = "reviewing";
    $("verdicts").replaceChildren(...moves.map((move, i) => row(move, i, () => lookAt(i))));
    $("chart").onclick = ({ target }) => lookAt(target.dataset.target - 1);
    $("tally").textContent = tally(moves);
    aimSteps(found.shown.index);
    drawMove(found);
    $("later").focus({ preventScroll: true });
  }

  if (found.shown) drawAll();
  else run(judgeAll);
}

function drawMove({ moves, turning_point, shown: { index, svg, chart, can_go_on } }) {
  const { player, words, judgement, exact, comment, better, notes } = moves[index];
  const turned = index + 1 === turning_point ? `The game ${exact ? "" : "probably "}turned here. ` : "";
  const arrow = better ? " The green arrow is better." : "";
  const basis = exact ? "This verdict is certain." : "This verdict is an estimate, and may be wrong.";
  showBoard(svg);
  say(
    `Move ${index + 1}: ${exact ? "" : "likely "}${NAMES[judgement]}`,
    `${turned}${player} chose ${words}.`,
    `${comment}${arrow}\n${basis}`,
  );
  $("status").className = judgement;
  $("chart").innerHTML = chart;
  $("notes").textContent = notes;
  $("branch").hidden = !can_go_on;

  const list = $("verdicts");
  const buttons = list.querySelectorAll("button");
  buttons.forEach((button, each) => (button.ariaCurrent = each === index));
  list.scrollLeft = buttons[index].offsetLeft - (list.clientWidth - buttons[index].clientWidth) / 2;
}

function row({ move, judgement, notes }, index, onclick) {
  const verdict = element("span", { className: "verdict" }, judgement);
  const text = `${index + 1}: ${move}${notes ? " ✎" : ""}`;
  return element("li", {}, element("button", { className: judgement, onclick }, text, verdict));
}

function tally(moves) {
  const lines = [...new Set(moves.map((move) => move.player))].map((player) => {
    const faults = Object.entries(PLURALS).flatMap(([kind, plural]) => {
      const { length } = moves.filter((move) => move.player === player && move.judgement === kind);
      return length ? `${length} ${length === 1 ? kind : plural}` : [];
    });
    return `${player}: ${faults.join(", ") || "no mistakes"}.`;
  });
  if (moves.some((move) => !move.exact)) lines.push("These counts are estimates.");
  return lines.join("\n");
}
