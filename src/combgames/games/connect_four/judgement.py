"""What can be told of a Connect Four position without a search: a guess, and sometimes a proof."""

from __future__ import annotations

from typing import Final

from combgames.core.bits import count_bits
from combgames.core.words import i64
from combgames.games.connect_four.board import Grid

# Rounded from a logistic fit to the solver's results, in positions of 12 to 24 discs.
_MOVE: Final = 80
_STRAIGHT_DISC: Final = 7
_DIAGONAL_DISC: Final = 22
_TIMELY_ROW: Final = 8
_TIMELY_PAIR: Final = 34
_THREAT: Final = 36
_TIMELY_THREAT: Final = 70
_HELD: Final = 75
_ZUGZWANG: Final = 1000

# What `follow_up` does for the player who has just moved.
FAILS: Final = 0
HOLDS: Final = 1
WINS: Final = 2


def evaluate_discs(grid: Grid, own: i64, discs: i64, mover: i64) -> i64:
    """The evaluation for the player to move, whose discs are `own`, in hundredths of a point."""
    enemy = discs ^ own
    own_threats, enemy_threats = grid.threats(own, discs), grid.threats(enemy, discs)
    # A threat that can be played now is blocked at once, and one over the enemy's is too late.
    later = ~grid.landings(discs)
    own_lasting = own_threats & later & grid.beneath(enemy_threats & later)
    enemy_lasting = enemy_threats & later & grid.beneath(own_threats & later)
    score = _MOVE + _prospects(grid, own, discs, own_lasting, mover)
    score -= _prospects(grid, enemy, discs, enemy_lasting, 1 - mover)
    outlook = follow_up(grid, own, discs, enemy_threats)
    if outlook == FAILS:
        return score
    return min(score - _HELD, 0) - (_ZUGZWANG if outlook == WINS else 0)


def _prospects(grid: Grid, own: i64, discs: i64, threats: i64, player: i64) -> i64:
    room, across = own | (grid.cells ^ discs), grid.across
    straight = _open_discs(grid, own, room, 1) + _open_discs(grid, own, room, across)
    diagonal = _open_discs(grid, own, room, across - 1) + _open_discs(grid, own, room, across + 1)
    score = _STRAIGHT_DISC * straight + _DIAGONAL_DISC * diagonal
    score += _row_prospects(grid, own, timely(grid, room & ~grid.bottom, player))
    score += _THREAT * count_bits(threats)
    return score + _TIMELY_THREAT * count_bits(timely(grid, threats, player))


def _row_prospects(grid: Grid, own: i64, room: i64) -> i64:
    """The worth of the level lines that a player has begun, in the rows that suit him."""
    starts = grid.line_starts(room, grid.across)
    begun: i64 = 0
    paired: i64 = 0
    for _ in range(grid.k):
        paired |= begun & own
        begun |= starts & own
        own >>= grid.across
    return _TIMELY_ROW * count_bits(begun) + _TIMELY_PAIR * count_bits(paired)


def timely(grid: Grid, threats: i64, player: i64) -> i64:
    """When the board fills up, Red tends to get the odd rows and Yellow the even ones."""
    if player:
        return threats & ~grid.odd_rows
    return threats & grid.odd_rows


def _open_discs(grid: Grid, own: i64, room: i64, step: i64) -> i64:
    """A player's discs in one direction's lines that he could still make, once for each line."""
    starts = grid.line_starts(room, step)
    count: i64 = 0
    for _ in range(grid.k):
        count += count_bits(starts & own)
        starts <<= step
    return count


def follow_up(grid: Grid, own: i64, discs: i64, enemy_threats: i64) -> i64:
    """What the mover's opponent is sure of if he only ever answers on top of the mover's disc.

    Pair off the empty cells of each column from the top. He gets the upper cell of every pair. Some
    columns have their next cell left over, and he answers one of those with another, so the number
    of empty cells must be even.
    """
    empty, landings, answers = grid.cells ^ discs, grid.landings(discs), grid.top_and_alternate_rows
    if count_bits(empty) & 1:
        # A threat in another row makes it even: pair off that column from the threat down.
        threats = enemy_threats & ~answers & ~landings
        if not threats:
            return FAILS
        answers ^= grid.column(count_bits((threats & -threats) - 1) // grid.across)
    answers &= empty & ~landings
    reach = empty & ~answers & grid.beneath(enemy_threats & answers)
    if grid.has_line(own | reach):
        return FAILS
    return WINS if grid.has_line((discs ^ own) | answers) else HOLDS
