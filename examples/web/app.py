"""Play any game in the browser: `python examples/web/app.py`.

The server knows no rules and keeps no games. The page sends the saved game with each request.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

import combgames as cg

sys.path.insert(0, str(Path(__file__).parent))  # Its neighbours are found however it is started.

from actions import respond
from gallery import GAMES, SHELVES, STARTS, thumbnail
from loading import MAX_FILE_BYTES

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = MAX_FILE_BYTES + 10_000  # with the rest of its form
app.config["BACKEND"] = "server"  # the script in static/ through which the page reaches Python


@app.get("/")
def page() -> str:
    names = {cg.level(name).number: name for name in cg.LEVELS}
    levels = {number: names.get(number, "") for number in range(1, 11)}
    lists = {"shelves": SHELVES, "games": GAMES, "starts": STARTS, "levels": levels}
    return render_template("index.html", limit=MAX_FILE_BYTES, **lists)


@app.get("/board.js")
def board_script() -> Response:
    return Response(cg.board_script(), mimetype="text/javascript")


@app.get("/pictures/<int:number>.svg")
def picture(number: int) -> Response:
    if number >= len(GAMES):
        abort(404)
    return Response(thumbnail(list(GAMES)[number]), mimetype="image/svg+xml")


@app.post("/api/<action>")
def api(action: str) -> tuple[dict[str, Any], int]:
    file = request.files["file"].read() if "file" in request.files else None
    selected = request.form.getlist("selected")
    return respond(action, {**request.form.to_dict(), "selected": selected, "file": file})


@app.errorhandler(HTTPException)
def refuse(error: HTTPException) -> tuple[dict[str, str], int]:
    too_large = f"this app takes requests of up to {MAX_FILE_BYTES:,} bytes"
    return {"error": too_large if error.code == 413 else str(error.description)}, error.code or 400


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play combgames in the browser.")
    parser.add_argument("--port", type=int, default=8000)
    app.run(host="127.0.0.1", port=parser.parse_args().port)
