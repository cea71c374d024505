"""All that the page can ask for. The same code answers in Flask and in the browser's own Python."""

import time
from contextlib import suppress
from typing import Any

import combgames as cg
from gallery import GAMES
from loading import Fields, Refusal, choice, load, number, record_of
from opening import games_in, playable
from reviewing import look, review, sum_up
from view import SIDES, label, turn_of, view
from words import plain, sentence

SECONDS = 0.6  # of thinking, which leaves time to replay the game and draw it within one second
MAX_CLICKS = 100


def respond(action: str, fields: Fields) -> tuple[Fields, int]:
    """The answer to a request, and its HTTP status."""
    if action not in ACTIONS:
        return {"error": f"the action must be one of: {', '.join(ACTIONS)}"}, 404
    try:
        return ACTIONS[action](fields), 200
    except Refusal as refusal:
        return {"error": str(refusal)}, refusal.status
    except cg.GameError as error:
        return {"error": plain(str(error))}, 400


def new(fields: Fields) -> Fields:
    start = GAMES[choice(fields, "name", GAMES)].start
    return view(cg.Record(start), choice(fields, "side", SIDES))


def restart(fields: Fields) -> Fields:
    record, side = game_of(fields)
    return view(cg.Record(record.start), side)


def branch(fields: Fields) -> Fields:
    """A new game that goes on from the first `ply` moves of this one."""
    record, side = game_of(fields)
    moves = record.moves[: number(fields, "ply", 0, record.plies)]
    return view(cg.Record(record.start, moves), side)


def open_file(fields: Fields) -> Fields:
    """The game in a file. If it has several, the player is asked for the `number` of one."""
    if fields.get("file") is None:
        raise Refusal("send the saved game as 'file'")
    games, extra = games_in(bytes(fields["file"]), fields.get("name", ""))
    if not games:
        raise Refusal("there is no game in that")
    if len(games) > 1 and not fields.get("number"):
        return {"choices": [label(game) for game in games]}
    game = playable(games[number(fields, "number", 1, len(games)) - 1 if games[1:] else 0])
    answer: Fields = {"can_review": record_of(game).plies > 0}
    with suppress(cg.ArgumentError):
        answer["level"] = cg.level(extra.get("level", "")).number
    if isinstance(game, cg.GameTree):
        return view(game, "both") | answer
    if extra.get("side") in list(SIDES):
        return view(game, extra["side"]) | answer
    news = "The file does not say who played which side. Choose under “You play”."
    return view(game, choice(fields, "side", SIDES), news="" if game.outcome() else news) | answer


def show(fields: Fields) -> Fields:
    return view(load(fields), choice(fields, "side", SIDES))


def pick(fields: Fields) -> Fields:
    record, side = your_turn(fields)
    clicks, target = fields.get("selected", []), fields.get("target", "")
    if len(clicks) > MAX_CLICKS:
        raise Refusal(f"a move has at most {MAX_CLICKS} clicks")
    entry = cg.MoveEntry(record.state, clicks)
    if error := entry.why_not(target):
        news = "pick a marked place" if error.code == "not_live" else plain(str(error))
        return view(record, side, entry, news=sentence(news)) | {"refused": True}
    entry = entry.pick(target)
    return view(record, side, entry) if entry.move is None else view(record.play(entry.move), side)


def reply(fields: Fields) -> Fields:
    record, side = game_of(fields)
    decision = decide(fields.get("level", ""), record.state)
    news = f"The computer chose {cg.describe_move(record.state, decision.move)}."
    return view(record.play(decision.move), side, news=news, reason=decision.reason)


def hint(fields: Fields) -> Fields:
    record, side = game_of(fields)
    decision = decide("expert", record.state)
    news = f"Hint: {cg.describe_move(record.state, decision.move)}."
    return view(record, side, arrows=(decision.move,), news=news, reason=decision.reason)


def undo(fields: Fields) -> Fields:
    """Take back the clicks of an unfinished move, or else go back to your last turn."""
    record, side = game_of(fields)
    if not fields.get("selected"):
        record = record.undo()
        while turn_of(record, side) != "you":
            record = record.undo()
    return view(record, side)


def resign(fields: Fields) -> Fields:
    record, side = your_turn(fields)
    loser = record.state.player_name(record.state.turn)
    outcome = cg.Outcome(
        record.state.turn.other, f"{loser} resigned", code="resignation", values={"player": loser}
    )
    return view(record.end(outcome), side)


ACTIONS = {"open": open_file} | {
    action.__name__: action
    for action in (
        new,
        restart,
        branch,
        show,
        pick,
        reply,
        hint,
        undo,
        resign,
        review,
        sum_up,
        look,
    )
}


def decide(level: str, state: cg.State[Any]) -> cg.Decision[Any]:
    """The best that a level has found when it finishes, or when its time is up."""
    deadline = time.monotonic() + SECONDS
    *_, decision = cg.think(cg.level(level), state, stop=lambda: time.monotonic() > deadline)
    return decision


def game_of(fields: Fields) -> tuple[cg.Record[Any], str]:
    return record_of(load(fields)), choice(fields, "side", SIDES)


def your_turn(fields: Fields) -> tuple[cg.Record[Any], str]:
    record, side = game_of(fields)
    if turn_of(record, side) != "you":
        raise Refusal("it is not your turn", 409)
    return record, side


def warm_up() -> None:
    """Import now what the first move would otherwise wait for, which is slow in a browser."""
    for name in ("Tic-tac-toe", "Nim"):
        fields = {"name": name, "side": "second", "level": "easy"}
        reply(fields | new(fields))
