"""Bouton's theory of Nim: leave a nim-sum of zero."""

from combgames.core.player import Player
from combgames.core.seam import Answer
from combgames.core.text import counted
from combgames.games.heaps import count_positions
from combgames.games.nim.moves import NimMove
from combgames.theory.nimbers import xor_all

_MAX_ROWS = 16


def move_to(heaps: tuple[int, ...], target: int) -> NimMove:
    """The largest take that lowers the nim-sum to `target`."""
    change = xor_all(heaps) ^ target
    takes = [size - (size ^ change) for size in heaps]
    return NimMove(takes.index(max(takes)), max(takes))


def waiting_move(heaps: tuple[int, ...]) -> NimMove:
    """Take one from the heap with the lowest 1 in binary: the winning reply can take only one."""
    _, heap = min((size & -size, heap) for heap, size in enumerate(heaps) if size)
    return NimMove(heap, 1)


def answer(heaps: tuple[int, ...], misere: bool, turn: Player) -> Answer[NimMove]:
    """The best move in an unfinished game."""
    # Misère Nim is played like normal Nim until only one heap has more than a single counter.
    ending = misere and sum(size > 1 for size in heaps) <= 1
    wins, move, argument = _misere_ending(heaps) if ending else _zero_the_sum(heaps)
    if misere and not ending:
        argument += " Misère play is the same while two heaps have more than one counter."
    tree_size = count_positions(heaps) * (sum(heaps) + 1) // 2
    return Answer(
        turn if wins else turn.other, move, f"In binary:\n{_columns(heaps)}\n{argument}", tree_size
    )


def _zero_the_sum(heaps: tuple[int, ...]) -> tuple[bool, NimMove, str]:
    total = xor_all(heaps)
    if total == 0:
        move = waiting_move(heaps)
        argument = (
            "The nim-sum is 0, so every move loses against best play. "
            f"{_say(move)} waits for a mistake."
        )
        return False, move, argument
    move = move_to(heaps, 0)
    size = heaps[move.heap]
    argument = (
        f"The nim-sum is {total}. {_say(move)} leaves {size} xor {total} = {size ^ total}: "
        "then every binary column has an even number of 1s, and the nim-sum is 0."
    )
    return True, move, argument


def _misere_ending(heaps: tuple[int, ...]) -> tuple[bool, NimMove, str]:
    largest = max(heaps)
    heap, singles = heaps.index(largest), heaps.count(1)
    if largest == 1 and singles % 2:
        move = NimMove(heap, 1)
        argument = (
            "Only single counters are left, and an odd number of them, so in misère the last "
            f"falls to the player to move. {_say(move)} is as good as any."
        )
        return False, move, argument
    others = singles - (largest == 1)
    move = NimMove(heap, largest if others % 2 else largest - 1)
    argument = (
        "No two heaps have more than one counter, so in misère the aim is no longer a nim-sum "
        f"of 0. {_say(move)} leaves {counted(others | 1, 'single counter')}: an odd number, so "
        "the opponent takes the last."
    )
    return True, move, argument


def _say(move: NimMove) -> str:
    return f"Taking {move.count} from heap {move.heap + 1}"


def _columns(heaps: tuple[int, ...]) -> str:
    """The heaps in binary, one above another, with their nim-sum below."""
    rows = [(f"heap {number}", size) for number, size in enumerate(heaps[:_MAX_ROWS], 1)]
    if len(heaps) > _MAX_ROWS:
        rows.append(("the rest", xor_all(heaps[_MAX_ROWS:])))
    rows.append(("nim-sum", xor_all(heaps)))
    largest = max(size for _, size in rows)
    labels, digits = max(len(label) for label, _ in rows), len(str(largest))
    return "\n".join(
        f"{label:<{labels}}  {size:>{digits}} = {size:0{largest.bit_length()}b}"
        for label, size in rows
    )
