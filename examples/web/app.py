"""Play any game in the browser: `python examples/web/app.py`.

The server knows no rules and keeps no games. The page sends the saved game with each request.
"""

import argparse
import re
from collections.abc import Collection
from typing import Any

from flask import Flask, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

import combgames as cg

GAMES: dict[str, cg.State[Any]] = {
    "Tic-tac-toe": cg.TicTacToe(),
    "Four in a row, 6 by 7": cg.TicTacToe(6, 7, k=4),
    "Matches": cg.Subtraction.matches(),
    "Nim": cg.Nim([7, 7, 8]),
    "Kayles": cg.Octal.kayles([10, 4]),
    "Nim plus Kayles": cg.Sum(cg.Nim([3, 5]), cg.Octal.kayles([7])),
    "6x6 checkers": cg.MiniCheckers(),
    "English checkers": cg.Checkers("english"),
    "Russian checkers": cg.Checkers("russian"),
    "Brazilian checkers": cg.Checkers("brazilian"),
    "International checkers": cg.Checkers("international"),
}
SIDES = {"first": [cg.Player.FIRST], "second": [cg.Player.SECOND], "both": list(cg.Player)}

# A request replays one game and searches at most once, to its level's budget.
MAX_BYTES = 50_000
MAX_START_BYTES = 2_000
MAX_LEGAL_MOVES = 500
MAX_CLICKS = 100
LARGE_NUMBER = re.compile(r"\d{5}")  # the picture and the theory of a small heap are quick

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES


@app.get("/")
def page() -> str:
    return render_template("index.html", games=GAMES, levels=cg.LEVELS)


@app.get("/board.js")
def board_script() -> Response:
    return Response(cg.board_script(), mimetype="text/javascript")


@app.post("/api/new")
def new() -> dict[str, Any]:
    return view(cg.Record(GAMES[choice("name", GAMES)]))


@app.post("/api/open")
def open_file() -> dict[str, Any]:
    if "file" not in request.files:
        abort(400, "send the saved game as 'file'")
    return view(load(request.files["file"].read()))


@app.post("/api/show")
def show() -> dict[str, Any]:
    return view(load(request.form.get("game", "")))


@app.post("/api/pick")
def pick() -> dict[str, Any]:
    record, clicks = load(request.form.get("game", "")), request.form.getlist("selected")
    if len(clicks) > MAX_CLICKS:
        abort(400, f"a move has at most {MAX_CLICKS} clicks")
    if not is_yours(record.state):
        abort(409, "it is not your turn")
    entry = cg.MoveEntry(record.state, clicks).pick(request.form.get("target", ""))
    return view(record, entry) if entry.move is None else view(record.play(entry.move))


@app.post("/api/reply")
def reply() -> dict[str, Any]:
    record = load(request.form.get("game", ""))
    decision = cg.level(choice("level", cg.LEVELS)).decide(record.state)
    note = f"The computer played {record.state.format_move(decision.move)}. {decision.reason}"
    return view(record.play(decision.move), note=note)


@app.post("/api/hint")
def hint() -> dict[str, Any]:
    record = load(request.form.get("game", ""))
    decision = cg.level("expert").decide(record.state)
    note = f"Hint: {record.state.format_move(decision.move)}. {decision.reason}"
    return view(record, arrows=(decision.move,), note=note)


@app.post("/api/undo")
def undo() -> dict[str, Any]:
    record = load(request.form.get("game", "")).undo()
    while not is_yours(record.state):
        record = record.undo()
    return view(record)


@app.errorhandler(cg.GameError)
def refuse(error: cg.GameError) -> tuple[dict[str, str], int]:
    return {"error": str(error)}, 400


@app.errorhandler(HTTPException)
def refuse_request(error: HTTPException) -> tuple[dict[str, str], int]:
    too_large = f"this app takes requests of up to {MAX_BYTES:,} bytes"
    return {"error": too_large if error.code == 413 else str(error.description)}, error.code or 400


def choice(field: str, options: Collection[str]) -> str:
    if request.form.get(field) not in options:
        abort(400, f"{field} must be one of: {', '.join(options)}")
    return request.form[field]


def load(saved: str | bytes) -> cg.Record[Any]:
    game = cg.from_json(saved, games=[type(start) for start in GAMES.values()])
    record = game if isinstance(game, cg.Record) else cg.Record(game)
    start, moves = cg.to_json(record.start), len(record.start.legal_moves())
    if len(start) > MAX_START_BYTES or LARGE_NUMBER.search(start) or moves > MAX_LEGAL_MOVES:
        abort(422, "that game is too large for this app, which takes numbers of up to 4 digits")
    return record


def is_yours(state: cg.State[Any]) -> bool:
    return state.turn in SIDES[choice("side", SIDES)] and not state.is_terminal()


def view(
    record: cg.Record[Any],
    entry: cg.MoveEntry[Any] | None = None,
    arrows: tuple[Any, ...] = (),
    note: str = "",
) -> dict[str, Any]:
    """All that the page shows, and all that it must send back."""
    state, yours = record.state, is_yours(record.state)
    entry = (entry or cg.MoveEntry(state)) if yours else None
    return {
        "game": cg.to_json(record),
        "name": next((name for name, start in GAMES.items() if start == record.start), ""),
        "selected": entry.selected if entry else (),
        "svg": cg.to_svg(record, entry=entry, arrows=arrows, facing=SIDES[request.form["side"]][0]),
        "status": state.describe(),
        "note": note,
        "moves": record.transcript().splitlines()[:-1],
        "turn": "you" if yours else "nobody" if state.is_terminal() else "computer",
        "can_undo": any(map(is_yours, record.states[:-1])),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play combgames in the browser.")
    parser.add_argument("--port", type=int, default=8000)
    app.run(host="127.0.0.1", port=parser.parse_args().port)
