"""What search knows of Connect Four: a guess at a position, sometimes a proof, and the cursor."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, bit_slot, count_bits, scramble
from combgames.core.cursor import ALL, FORCING, NEVER, NOBODY, Cursor, Words
from combgames.core.words import i64
from combgames.games.connect_four.kernel import Board, Rules, board_of

_MIRRORED: Final = 20  # with more discs than this, a search seldom meets a mirror image
_EVALUATED: Final = 23  # with fewer empty cells, a poor choice costs a proof less than evaluating
_SURE: Final = 1600  # more than an evaluation usually is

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


def evaluate_discs(rules: Rules, own: i64, discs: i64, mover: i64) -> i64:
    """The evaluation for the player to move, whose discs are `own`, in hundredths of a point."""
    enemy = discs ^ own
    own_threats, enemy_threats = rules.threats(own, discs), rules.threats(enemy, discs)
    # A threat that can be played now is blocked at once, and one over the enemy's is too late.
    later = ~rules.landings(discs)
    own_lasting = own_threats & later & rules.beneath(enemy_threats & later)
    enemy_lasting = enemy_threats & later & rules.beneath(own_threats & later)
    score = _MOVE + _prospects(rules, own, discs, own_lasting, mover)
    score -= _prospects(rules, enemy, discs, enemy_lasting, 1 - mover)
    outlook = follow_up(rules, own, discs, enemy_threats)
    if outlook == FAILS:
        return score
    return min(score - _HELD, 0) - (_ZUGZWANG if outlook == WINS else 0)


def _evaluate_once_quiet(rules: Rules, own: i64, discs: i64, mover: i64) -> i64:
    """The evaluation at the end of any forced moves, from -_SURE to _SURE."""
    landings, threats = rules.landings(discs), rules.threats(discs ^ own, discs)
    if not landings:
        return 0
    if landings & rules.threats(own, discs):
        return _SURE
    safe = _safe(landings, threats)
    if not safe:
        return -_SURE
    if safe & (safe - 1):
        return max(-_SURE, min(evaluate_discs(rules, own, discs, mover), _SURE))
    return -_evaluate_once_quiet(rules, discs ^ own, discs | safe, 1 - mover)


def _safe(landings: i64, enemy_threats: i64) -> i64:
    """The landings after which the opponent cannot win at once."""
    blocks = landings & enemy_threats
    if blocks & (blocks - 1):
        return 0
    if blocks:
        return blocks & ~(enemy_threats >> 1)
    return landings & ~(enemy_threats >> 1)


def _prospects(rules: Rules, own: i64, discs: i64, threats: i64, player: i64) -> i64:
    room, across = own | (rules.cells ^ discs), rules.across
    straight = _open_discs(rules, own, room, 1) + _open_discs(rules, own, room, across)
    diagonal = _open_discs(rules, own, room, across - 1) + _open_discs(rules, own, room, across + 1)
    score = _STRAIGHT_DISC * straight + _DIAGONAL_DISC * diagonal
    score += _row_prospects(rules, own, timely(rules, room & ~rules.bottom, player))
    score += _THREAT * count_bits(threats)
    return score + _TIMELY_THREAT * count_bits(timely(rules, threats, player))


def _row_prospects(rules: Rules, own: i64, room: i64) -> i64:
    """The worth of the level lines that a player has begun, in the rows that suit him."""
    starts = rules.line_starts(room, rules.across)
    begun: i64 = 0
    paired: i64 = 0
    for _disc in range(rules.k):
        paired |= begun & own
        begun |= starts & own
        own >>= rules.across
    return _TIMELY_ROW * count_bits(begun) + _TIMELY_PAIR * count_bits(paired)


def timely(rules: Rules, threats: i64, player: i64) -> i64:
    """When the board fills up, Red tends to get the odd rows and Yellow the even ones."""
    if player:
        return threats & ~rules.odd_rows
    return threats & rules.odd_rows


def _open_discs(rules: Rules, own: i64, room: i64, step: i64) -> i64:
    """A player's discs in one direction's lines that he could still make, once for each line."""
    starts = rules.line_starts(room, step)
    count: i64 = 0
    for _disc in range(rules.k):
        count += count_bits(starts & own)
        starts <<= step
    return count


def follow_up(rules: Rules, own: i64, discs: i64, enemy_threats: i64) -> i64:
    """What the mover's opponent is sure of if he only ever answers on top of the mover's disc.

    Pair off the empty cells of each column from the top. He gets the upper cell of every pair. Some
    columns have their next cell left over, and he answers one of those with another, so the number
    of empty cells must be even.
    """
    empty, landings, answers = (
        rules.cells ^ discs,
        rules.landings(discs),
        rules.top_and_alternate_rows,
    )
    if count_bits(empty) & 1:
        # A threat in another row makes it even: pair off that column from the threat down.
        threats = enemy_threats & ~answers & ~landings
        if not threats:
            return FAILS
        answers ^= rules.column(count_bits((threats & -threats) - 1) // rules.across)
    answers &= empty & ~landings
    reach = empty & ~answers & rules.beneath(enemy_threats & answers)
    if rules.has_line(own | reach):
        return FAILS
    return WINS if rules.has_line((discs ^ own) | answers) else HOLDS


@final
class _Ply:
    """A position on the cursor's way. Each depth has one, used again and again."""

    def __init__(self) -> None:
        self.own: i64 = 0  # the discs of the player to move
        self.discs: i64 = 0
        self.landings: i64 = 0
        self.own_threats: i64 = 0
        self.enemy_threats: i64 = 0
        self.listed: i64 = 0  # columns, four bits each
        self.won = False

    def winning(self) -> i64:
        return self.landings & self.own_threats

    def safe(self) -> i64:
        return _safe(self.landings, self.enemy_threats)


@final
class ConnectFourCursor(Cursor):
    def __init__(self, start: Board, as_state: Callable[[Board], Any], proves: bool) -> None:
        super().__init__(start.mover)
        self.proves = proves  # A proof has no shallower search to tell it which move to try first.
        rules, ply = start.rules, _Ply()
        ply.own, ply.discs, ply.won = start.discs_of(start.mover), start.discs, start.won
        ply.landings = rules.landings(ply.discs)
        ply.own_threats = rules.threats(ply.own, ply.discs)
        ply.enemy_threats = rules.threats(ply.discs ^ ply.own, ply.discs)
        self.rules = rules
        self.as_state = as_state
        self.ply = ply
        self.plies = [ply]
        self.depth: i64 = 0
        self.first_discs: i64 = count_bits(start.discs)

    def is_over(self) -> bool:
        return self.ply.won or not self.ply.landings

    def winner(self) -> i64:
        if self.ply.won:
            return 1 - self.turn
        return NOBODY

    def count_moves(self) -> i64:
        if self.ply.won:
            return 0
        return count_bits(self.ply.landings)

    def list_moves(self, scope: i64) -> i64:
        cells, rows, first_column = self._cells(scope), self.rules.rows, self.rules.first_column
        listed: i64 = 0
        count: i64 = 0
        column: i64 = 0
        while cells:
            # No `if` here: a processor cannot guess which columns are listed.
            is_listed = ((cells & first_column) + first_column) >> rows
            listed |= (column * is_listed) << (4 * count)
            count += is_listed
            cells >>= rows + 1
            column += 1
        self.ply.listed = listed
        return count

    def _cells(self, scope: i64) -> i64:
        """Where the discs of the moves to list would land."""
        ply = self.ply
        if self.plain and scope == FORCING:
            return 0
        if self.plain or scope == ALL:
            return ply.landings
        # Nothing beats winning now, and nothing but a block stops the opponent from doing so.
        urgent = ply.winning()
        if not urgent:
            urgent = ply.landings & ply.enemy_threats
        if urgent or scope == FORCING:
            return urgent & -urgent
        safe = ply.safe()
        if safe:
            return safe
        return ply.landings & -ply.landings

    def push(self, index: i64) -> None:
        rules, before, cell = self.rules, self.ply, self._cell(index)
        self.depth += 1
        if self.depth == len(self.plies):
            self.plies.append(_Ply())
        ply = self.ply = self.plies[self.depth]
        ply.own = before.discs ^ before.own
        ply.discs = before.discs | cell
        ply.landings = rules.landings(ply.discs)
        ply.won = before.own_threats & cell != 0
        ply.own_threats = before.enemy_threats & ~cell
        ply.enemy_threats = rules.threats(before.own | cell, ply.discs)
        self.turn ^= 1

    def pop(self) -> None:
        self.depth -= 1
        self.ply = self.plies[self.depth]
        self.turn ^= 1

    def move(self, index: i64) -> Any:
        return self.rules.moves[self._column(index)]

    def state(self) -> Any:
        red = self.ply.own
        if self.turn:
            red ^= self.ply.discs
        return self.as_state(board_of(self.rules, red, self.ply.discs))

    def key(self) -> object:
        words = Words()
        self.pack_key(words)
        return words.first, words.second

    def pack_key(self, words: Words) -> bool:
        """A disc that can never be in a line only fills its cell, so its colour is left out."""
        rules, own, discs = self.rules, self.ply.own, self.ply.discs
        enemy, empty = discs ^ own, rules.cells ^ discs
        own &= rules.in_lines(own | empty)
        enemy &= rules.in_lines(enemy | empty)
        words.first, words.second = rules.code(own, discs), enemy
        if self.first_discs + self.depth <= _MIRRORED:
            first = rules.code(rules.mirrored(own), rules.mirrored(discs))
            second = rules.mirrored(enemy)
            if first < words.first or (first == words.first and second < words.second):
                words.first, words.second = first, second
        return True

    def rules_key(self) -> object:
        return "connect four", self.rules.shape()

    def fingerprint(self) -> i64:
        return scramble(scramble(self.ply.own) ^ self.ply.discs)

    def evaluate(self) -> i64:
        return evaluate_discs(self.rules, self.ply.own, self.ply.discs, self.turn)

    def _column(self, index: i64) -> i64:
        return (self.ply.listed >> (4 * index)) & 15

    def _cell(self, index: i64) -> i64:
        return self.ply.landings & self.rules.column(self._column(index))

    def label(self, index: i64) -> i64:
        return bit_slot(self._cell(index))

    def promise(self, index: i64) -> i64:
        """Above all a win in sight, then the threats that a move leaves, and then the centre."""
        rules, ply, column, cell = self.rules, self.ply, self._column(index), self._cell(index)
        discs = ply.discs | cell
        threats = rules.threats(ply.own | cell, discs)
        urgent = threats & rules.landings(discs)
        if urgent & ((urgent - 1) | (threats >> 1)):  # One block will not do.
            return 1000
        outlook = follow_up(rules, ply.discs ^ ply.own, discs, threats)
        if outlook == WINS:
            return 500
        promise = (min(column, rules.columns - 1 - column) + 1) >> 1
        if outlook == HOLDS:
            promise += 8
        if not cell & (ply.own_threats >> 1):  # Or else the opponent blocks a threat at no cost.
            promise += 4
        threats &= ~(ply.enemy_threats << 1)  # The game would end before those counted.
        if threats:
            promise += 8 * count_bits(threats)
            promise += 4 * count_bits(timely(rules, threats & ~urgent, self.turn))
        if self.proves and count_bits(rules.cells ^ ply.discs) >= _EVALUATED:
            reply = _evaluate_once_quiet(rules, ply.discs ^ ply.own, discs, 1 - self.turn)
            promise += (_SURE - reply) >> 4
        return promise

    def is_quiet(self) -> bool:
        return self.plain or not self.ply.enemy_threats & self.ply.landings

    def soonest_win(self, player: i64) -> i64:
        ply = self.ply
        if player != self.turn:
            if ply.winning():
                return NEVER
            return 4 if ply.safe() else 2
        if ply.winning():
            return 1
        if not ply.safe() or follow_up(self.rules, ply.own, ply.discs, ply.enemy_threats) != FAILS:
            return NEVER
        return 3

    def latest_win(self, player: i64) -> i64:
        ply = self.ply
        if player == self.turn:
            return 1 if ply.winning() else NEVER
        if ply.winning():
            return NEVER
        if not ply.safe():
            return 2
        if follow_up(self.rules, ply.own, ply.discs, ply.enemy_threats) == WINS:
            return count_bits(self.rules.cells ^ ply.discs)
        return NEVER

    def node_cost(self) -> i64:
        if self.rules.k == 4:
            return 32
        return 8 * self.rules.k * self.rules.k

    def playout(self, dice: Dice) -> i64:
        if self.is_over():
            return self.winner()
        rules, own, discs, turn = self.rules, self.ply.own, self.ply.discs, self.turn
        while discs != rules.cells:
            cell = rules.landings(discs) & rules.column(dice.below(rules.columns))
            if cell:  # Or else the column is full, and the dice choose again.
                if rules.has_line(own | cell):
                    return turn
                own ^= discs
                discs |= cell
                turn ^= 1
        return NOBODY
