"""A review, in requests that each take a moment: the verdicts, their sum, and each board."""

import json
from typing import Any

import combgames as cg
from loading import Fields, Game, Refusal, choice, load, number, record_of
from view import SIDES, board, who
from words import plain

JUDGEMENTS = "best", "good", "inaccuracy", "mistake", "blunder"


def review(fields: Fields) -> Fields:
    """Judge the next few moves after `ply`. The page asks again for more."""
    game, side = load(fields), choice(fields, "side", SIDES)
    record = record_of(game)
    ply = number(fields, "ply", 0, record.plies)
    state = record.state_at(ply)
    # The more moves there are to weigh, the fewer turns fit in a request, and the less depth.
    choices = len(state.legal_moves()[:51])  # In a browser, `len` cannot count billions.
    turns, level = (8, "hard") if choices <= 20 else (8, "medium") if choices <= 50 else (2, "easy")
    stretch = cg.Record(state, record.moves[ply : ply + turns])
    # Uncompiled, as in a browser, the full review would take seconds a move.
    judged = cg.review(stretch) if cg.COMPILED else cg.review(stretch, cg.level(level), nodes=1000)
    return {"moves": [verdict(game, ply + move.ply, move, side) for move in judged.moves]}


def verdict(game: Game, ply: int, judged: cg.ReviewedMove[Any], side: str) -> Fields:
    state = judged.state
    return {
        "player": who(game, judged.player, side),
        "move": state.format_move(judged.move),
        "words": cg.describe_move(state, judged.move),
        "judgement": judged.judgement,
        "exact": judged.exact,
        "scores": [judged.score, judged.best_score],
        "comment": plain(judged.comment),
        "better": state.format_move(judged.best) if judged.mark else "",
        "notes": notes_at(game, ply) if isinstance(game, cg.GameTree) else "",
    }


def notes_at(tree: cg.GameTree[Any], ply: int) -> str:
    """What the file says of a move of its record, which begins at the last set-up."""
    move = tree.main_line.moves[ply - 1 - tree.record.plies]
    return annotated(move) if move.mark or move.comments or move.variations else ""


def annotated(move: cg.GameMove[Any]) -> str:
    """A move with its mark, its comments and its variations, as a book prints it."""
    variations = (
        " ".join([*line.comments, *map(annotated, line.moves)]) for line in move.variations
    )
    return " ".join([move.text + move.mark, *move.comments, *(f"({v})" for v in variations)])


def sum_up(fields: Fields) -> Fields:
    """The move to show first: the turning point, or else the costliest fault, or else the first."""
    whole = whole_review(load(fields), fields)
    turn = whole.turning_point
    worst = max(whole.moves, key=lambda move: move.loss if move.mark else 0, default=None)
    first = turn or worst
    return {"turning_point": turn and turn.ply, "first": first and first.ply}


def look(fields: Fields) -> Fields:
    """The board after `ply` moves, with an arrow for the move `better` if there is one."""
    game, side = load(fields), choice(fields, "side", SIDES)
    record, better = record_of(game), fields.get("better")
    ply = number(fields, "ply", 0, record.plies - bool(better))
    earlier = cg.Record(record.start, record.moves[:ply])
    svg = board(earlier, side, arrows=[better] if better else [])
    answer = {"svg": svg, "can_go_on": not earlier.state.is_terminal()}
    if "verdicts" in fields:
        answer["chart"] = whole_review(game, fields).to_svg(at=ply + bool(better), width=340)
    return answer


def whole_review(game: Game, fields: Fields) -> cg.Review[Any]:
    """One review again, from the `verdicts` that the page has gathered."""
    record = record_of(game)
    try:
        each = zip(record.states[:-1], record.moves, json.loads(fields["verdicts"]), strict=True)
        moves = tuple(reviewed(ply, *judged) for ply, judged in enumerate(each, 1))
    except (KeyError, TypeError, ValueError, RecursionError):
        raise Refusal("verdicts must have a judgement, scores and exact for each move") from None
    return cg.Review(game, record, moves)


def reviewed(ply: int, state: cg.State[Any], move: Any, sent: Fields) -> cg.ReviewedMove[Any]:
    score, best = sent["scores"]
    judgement, is_exact = sent["judgement"], bool(sent["exact"])
    if not (0 <= score <= 1 and 0 <= best <= 1 and judgement in JUDGEMENTS):
        raise ValueError(sent)
    return cg.ReviewedMove(ply, state, move, (move,), score, best, judgement, is_exact, "")
