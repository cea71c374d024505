"""What the page shows of a game, in words for the player."""

from typing import Any

import attrs

import combgames as cg
from gallery import GAMES, kin_of, name_of
from loading import Fields, Game, record_of, save
from words import plain, sentence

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
    game: Game,
    side: str,
    entry: cg.MoveEntry[Any] | None = None,
    arrows: tuple[Any, ...] = (),
    news: str = "",
    reason: str = "",
) -> Fields:
    """All that the page shows, and all that it must send back."""
    record, outcome, is_file = record_of(game), game.outcome(), isinstance(game, cg.GameTree)
    turn = "nobody" if is_file else turn_of(record, side)
    entry = (entry or cg.MoveEntry(record.state)) if turn == "you" else None
    selected = entry.selected if entry else ()
    reason = plain(reason)
    note = f"{news} {reason}".strip()
    if outcome:
        is_ours = record.state.is_terminal()  # Any other ending may be in a player's own words.
        news, reason = sentence(plain(outcome.reason) if is_ours else outcome.reason), note
    kin, kind = kin_of(record.start), type(record.start).__name__
    return {
        "game": save(game),
        "side": side,
        "selected": selected,
        "name": name_of(record.start),
        "title": kin or (kind if kind in GAMES else "A saved game"),
        "rules": GAMES[kin].rules if kin else "",
        "players": [record.start.player_name(player) for player in cg.Player],
        "svg": board(record, side, entry=entry, arrows=arrows),
        "turn": turn,
        "status": record.describe(),
        "headline": headline(game, side),
        "news": news or sentence(entry.prompt if entry else "") or who_plays(game, side),
        "reason": reason,
        "note": note,
        "moves": record.transcript().splitlines()[:-1],
        "can_undo": not is_file and (bool(selected) or can_undo(record, side)),
        "can_review": turn == "nobody" and record.plies > 0,
        "file": about(game) if isinstance(game, cg.GameTree) else None,
    }


def board(record: cg.Record[Any], side: str, **options: Any) -> str:
    """The picture, facing the player, with plain words for a screen reader too."""
    picture = cg.to_picture(record, facing=SIDES[side][0], **options)
    return attrs.evolve(picture, description=plain(picture.description)).to_svg()


def headline(game: Game, side: str) -> str:
    outcome, state = game.outcome(), record_of(game).state
    if outcome is None:
        if isinstance(game, cg.GameTree):
            return "The game has no result"
        if side == "both":
            return f"Your move, {state.player_name(state.turn)}"
        return "Your move" if state.turn in SIDES[side] else "The computer’s move"
    if outcome.winner is None:
        return "It’s a draw"
    if side == "both":
        return f"{who(game, outcome.winner, side)} wins!"
    return "You win!" if outcome.winner in SIDES[side] else "The computer wins"


def who(game: Game, player: cg.Player, side: str) -> str:
    """What to call a player: "You", "The computer", "Black" or "Ann (Black)"."""
    if side != "both":
        return "You" if player in SIDES[side] else "The computer"
    colour = record_of(game).start.player_name(player)
    name = known_tags(game).get(colour) if isinstance(game, cg.GameTree) else None
    return f"{name} ({colour})" if name else colour


def who_plays(game: Game, side: str) -> str:
    if isinstance(game, cg.GameTree):
        return f"{game.describe()}."
    if side == "both":
        return "Two people play."
    (you,) = SIDES[side]
    name, other = game.start.player_name(you), game.start.player_name(you.other)
    known = GAMES.get(name_of(game.start))
    if known and known.first_loses and side == "first" and not game.plies:
        return f"You play {name}, who loses to perfect play. For a fair chance, play {other}."
    return f"You play {name}."


def about(tree: cg.GameTree[Any]) -> Fields:
    """What a file says of its game as a whole."""
    lines = [f"{name}: {value}" for name, value in known_tags(tree).items()]
    lines += tree.main_line.comments
    if len(tree.records) > 1:
        lines.append("A position is set up during the game. Only the moves after that are shown.")
    return {
        "names": " v ".join(who(tree, player, "both") for player in cg.Player),
        "about": "\n".join(lines),
        "can_go_on": not tree.record.state.is_terminal(),
    }


def label(tree: cg.GameTree[Any]) -> str:
    """What tells a game from the others in its file, without replaying it."""
    tags = known_tags(tree)
    names = " v ".join(name for colour, name in tags.items() if colour in ("Black", "White"))
    parts = [names, tags.get("Event"), tags.get("Date"), tags.get("Result")]
    return f"{tree.number}. {', '.join(filter(None, parts)) or 'No names'}"


def known_tags(tree: cg.GameTree[Any]) -> dict[str, str]:
    """Files write "?", "*" or "????.??.??" for what they do not know."""
    return {name: value for name, value in tree.tags.items() if value.strip("?.* ")}
