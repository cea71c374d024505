"""All that the page can ask for. The same code answers in Flask and in the browser's own Python."""

import time
from collections.abc import Collection
from typing import Any

import combgames as cg
from gallery import GAMES
from loading import Refusal, load, load_file
from view import SIDES, sentence, turn_of, verdict, view

Fields = dict[str, Any]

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
        return {"error": str(error)}, 400


def new(fields: Fields) -> Fields:
    start = GAMES[choice(fields, "name", GAMES)].start
    return view(cg.Record(start), choice(fields, "side", SIDES))


def restart(fields: Fields) -> Fields:
    record, side = game_of(fields)
    return view(cg.Record(record.start), side)


def open_file(fields: Fields) -> Fields:
    if fields.get("file") is None:
        raise Refusal("send the saved game as 'file'")
    record, extra = load_file(bytes(fields["file"]))
    level = {"level": extra["level"]} if extra.get("level") in cg.LEVELS else {}
    if extra.get("side") in list(SIDES):
        return view(record, extra["side"]) | level
    news = "The file does not say who played which side. Choose under “You play”."
    return view(record, choice(fields, "side", SIDES), news=news) | level


def show(fields: Fields) -> Fields:
    return view(*game_of(fields))


def pick(fields: Fields) -> Fields:
    record, side = your_turn(fields)
    clicks, target = fields.get("selected", []), fields.get("target", "")
    if len(clicks) > MAX_CLICKS:
        raise Refusal(f"a move has at most {MAX_CLICKS} clicks")
    entry = cg.MoveEntry(record.state, clicks)
    if error := entry.why_not(target):
        news = "Pick a marked place." if error.code == "not_live" else sentence(str(error))
        return view(record, side, entry, news=news) | {"refused": True}
    entry = entry.pick(target)
    return view(record, side, entry) if entry.move is None else view(record.play(entry.move), side)


def reply(fields: Fields) -> Fields:
    record, side = game_of(fields)
    decision = decide(choice(fields, "level", cg.LEVELS), record.state)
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


def review(fields: Fields) -> Fields:
    """Judge the next few moves after `ply`. The page asks again for more."""
    record, side = game_of(fields)
    ply = ply_of(fields, record)
    state = record.state_at(ply)
    # The more moves there are to weigh, the fewer turns fit in a request, and the less depth.
    choices = len(state.legal_moves()[:51])  # In a browser, `len` cannot count billions.
    turns, level = (8, "hard") if choices <= 20 else (8, "medium") if choices <= 50 else (2, "easy")
    stretch = cg.Record(state, record.moves[ply : ply + turns])
    # Uncompiled, as in a browser, the full review would take seconds a move.
    judged = cg.review(stretch) if cg.COMPILED else cg.review(stretch, cg.level(level), nodes=1000)
    return {"moves": [verdict(move, side) for move in judged.moves]}


def look(fields: Fields) -> Fields:
    """The board after `ply` moves, with an arrow for the move `better` if there is one."""
    record, side = game_of(fields)
    earlier = cg.Record(record.start, record.moves[: ply_of(fields, record)])
    arrows = [fields["better"]] if fields.get("better") else []
    return {"svg": cg.to_svg(earlier, arrows=arrows, facing=SIDES[side][0])}


ACTIONS = {"open": open_file} | {
    action.__name__: action
    for action in (new, restart, show, pick, reply, hint, undo, resign, review, look)
}


def decide(level: str, state: cg.State[Any]) -> cg.Decision[Any]:
    """The best that a level has found when it finishes, or when its time is up."""
    deadline = time.monotonic() + SECONDS
    *_, decision = cg.think(cg.level(level), state, stop=lambda: time.monotonic() > deadline)
    return decision


def game_of(fields: Fields) -> tuple[cg.Record[Any], str]:
    return load(fields.get("game", "")), choice(fields, "side", SIDES)


def your_turn(fields: Fields) -> tuple[cg.Record[Any], str]:
    record, side = game_of(fields)
    if turn_of(record, side) != "you":
        raise Refusal("it is not your turn", 409)
    return record, side


def ply_of(fields: Fields, record: cg.Record[Any]) -> int:
    if str(fields.get("ply")) not in map(str, range(record.plies + 1)):
        raise Refusal(f"ply must be from 0 to {record.plies}")
    return int(fields["ply"])


def choice(fields: Fields, name: str, options: Collection[str]) -> str:
    if fields.get(name) not in options:
        raise Refusal(f"{name} must be one of: {', '.join(options)}")
    return str(fields[name])


def warm_up() -> None:
    """Import now what the first move would otherwise wait for, which is slow in a browser."""
    for name in ("Tic-tac-toe", "Nim"):
        fields = {"name": name, "side": "second", "level": "easy"}
        reply(fields | new(fields))
