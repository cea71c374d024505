"""What the page shows of a game, in words for the player."""

from typing import Any

import combgames as cg
from gallery import name_of, rules_of

SIDES = {"first": [cg.Player.FIRST], "second": [cg.Player.SECOND], "both": list(cg.Player)}


def turn_of(record: cg.Record[Any], side: str) -> str:
    if record.outcome():
        return "nobody"
    return "you" if record.state.turn in SIDES[side] else "computer"


def can_undo(record: cg.Record[Any], side: str) -> bool:
    """Whether there is an earlier turn of yours to go back to."""
    resigned = record.outcome() and not record.state.is_terminal()
    return any(state.turn in SIDES[side] for state in record.states[: None if resigned else -1])


def view(
    record: cg.Record[Any],
    side: str,
    entry: cg.MoveEntry[Any] | None = None,
    arrows: tuple[Any, ...] = (),
    news: str = "",
    reason: str = "",
) -> dict[str, Any]:
    """All that the page shows, and all that it must send back."""
    turn, outcome = turn_of(record, side), record.outcome()
    entry = (entry or cg.MoveEntry(record.state)) if turn == "you" else None
    selected = entry.selected if entry else ()
    note = f"{news} {reason}".strip()
    if outcome:
        news, reason = sentence(outcome.reason), note
    return {
        "game": cg.to_json(record),
        "side": side,
        "selected": selected,
        "name": name_of(record.start),
        "rules": rules_of(record.start),
        "players": [record.start.player_name(player) for player in cg.Player],
        "svg": cg.to_svg(record, entry=entry, arrows=arrows, facing=SIDES[side][0]),
        "turn": turn,
        "status": record.describe(),
        "headline": headline(record, side),
        "news": news or sentence(entry.prompt if entry else "") or who_plays(record.state, side),
        "reason": reason,
        "note": note,
        "moves": record.transcript().splitlines()[:-1],
        "can_undo": bool(selected) or can_undo(record, side),
    }


def headline(record: cg.Record[Any], side: str) -> str:
    outcome, state = record.outcome(), record.state
    if outcome is None:
        if side == "both":
            return f"Your move, {state.player_name(state.turn)}"
        return "Your move" if state.turn in SIDES[side] else "The computer’s move"
    if outcome.winner is None:
        return "It’s a draw"
    if side == "both":
        return f"{state.player_name(outcome.winner)} wins!"
    return "You win!" if outcome.winner in SIDES[side] else "The computer wins"


def verdict(judged: cg.ReviewedMove[Any], side: str) -> dict[str, str]:
    """One move of a review."""
    state, is_poor = judged.state, judged.judgement not in ("best", "good")
    who = "You" if judged.player in SIDES[side] else "The computer"
    return {
        "player": state.player_name(judged.player) if side == "both" else who,
        "move": state.format_move(judged.move),
        "words": cg.describe_move(state, judged.move),
        "judgement": judged.judgement,
        "comment": judged.comment,
        "better": state.format_move(judged.best) if is_poor else "",
    }


def who_plays(state: cg.State[Any], side: str) -> str:
    return "Two people play." if side == "both" else f"You play {state.player_name(*SIDES[side])}."


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + "." * words[-1:].isalnum()
