"""Writing a game's header and moves, as PDN and PGN both have them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.game_line import MAX_COMMENT_LENGTH, GameLine, GameMove
from combgames.core.game_tree import GameTree
from combgames.core.player import Player
from combgames.formats.files import require_readable, wrapped, write_ending
from combgames.formats.pdn.header import write_tag
from combgames.formats.pdn.splitting import Source
from combgames.formats.pdn.tokens import comment_text, source_text, write_comment


@attrs.frozen
class Notation:
    """How one game writes a move that is made in a position, and a position."""

    name: str
    move: Callable[[Any, Any], str]
    position: Callable[[Any], str]

    def write(self, tree: GameTree[Any], needed: Mapping[str, str], terminator: str) -> str:
        """A whole game, with the tags that are needed to read it in place of its own."""
        require_readable(self.name, tree)
        ending = write_ending(tree._ending) if tree._ending else {}
        words = [*self._words(tree.main_line), terminator]
        text = f"{_header({**tree.tags, **ending, **needed})}{wrapped(words, ' ')}\n\n"
        require_readable(self.name, tree, text)
        return text

    def _words(self, line: GameLine[Any]) -> Iterator[str]:
        yield from self._note_words(line)
        state, interrupted = line.start, True
        for move in line.moves:
            if move.move is not None:
                yield _number(move, interrupted) + self.move(state, move.move) + move.mark
            elif move.state is not None:
                yield f'/FEN "{self.position(move.state)}"/'
            else:
                number = "" if move.text.startswith("/") else _number(move, interrupted)
                yield number + move.text + move.mark
            yield from self._note_words(move)
            state, interrupted = move.state, move.move is None or bool(move.notes)

    def _note_words(self, holder: GameLine[Any] | GameMove[Any]) -> Iterator[str]:
        yield from map(_comment, holder._properties_in_words())  # Only SGF has a place for them.
        for note in holder.notes:
            if isinstance(note, str):
                yield _comment(note)
            elif isinstance(note, int):
                yield f"${note}"
            elif words := list(self._words(note)):
                # A comment after `%` needs its line to itself.
                words[:1] = ["(", words[0]] if words[0].startswith("%") else [f"({words[0]}"]
                words[-1:] = [words[-1], ")"] if words[-1].startswith("%") else [f"{words[-1]})"]
                yield from words


def write_as_found(tree: GameTree[Any], source: Source, needed: Mapping[str, str]) -> str:
    """A broken game with its moves as they were, so that a person can mend them."""
    if not source.is_whole:
        tree.main_line._require_whole()
    preface = "".join(f"{write_comment(comment_text(token))}\n" for token in source.preface)
    ending = "" if any(token.kind in ("ending", "result") for token in source.body) else "\n*"
    # With no tag at all, it could be taken for more of the game before it.
    header = _header({**tree.tags, **needed} or {"Result": tree.result})
    return f"{preface}{header}{source_text(source.body)}{ending}\n\n"


def _header(tags: Mapping[str, str]) -> str:
    return "".join(f"{write_tag(name, value)}\n" for name, value in tags.items()) + "\n"


def _number(move: GameMove[Any], interrupted: bool) -> str:
    return f"{move._numbered()} " if interrupted or move.player is Player.FIRST else ""


def _comment(text: str) -> str:
    written = write_comment(text)
    if len(written) > MAX_COMMENT_LENGTH + len("{}"):
        raise ArgumentError(f"a written comment has at most {MAX_COMMENT_LENGTH:,} characters")
    return written
