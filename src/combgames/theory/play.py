"""Playing by values: who wins games that stand side by side, by which move, and why."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.player import PLAYERS, Player
from combgames.core.seam import Answer, Splits, seam
from combgames.core.state import State
from combgames.core.text import listed
from combgames.theory.nimbers import MOST_SHOWN, ImpartialSeam, explain, part_to_lower, xor_all
from combgames.theory.normal_play import SIDES, no_value, with_turn
from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic, Memory
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.notation import write
from combgames.theory.partizan.positions import PartizanSeam, Positions
from combgames.theory.partizan.sums import mean, small_total, wins_second
from combgames.theory.studies import Study, study_afresh, study_with
from combgames.theory.work import MOST_NODES, rationed

M = TypeVar("M")

_AMPLE = 10_000_000  # nodes: a budget that is there to end hopeless work, and not to shape play
_NODES_BEFORE_SEARCH = 1_500_000
_LONGEST_VALUE = 60
_MOST_WEIGHED = 12  # choices, by where play would stop


def answer_for_whole(state: State[M], budget: Budget) -> Answer[M] | None:
    """The answer for one game, part by part if it has parts. None leaves it to a search."""
    # A search for the winner alone often reaches further, so it gets most of the budget.
    nodes = budget.left() // 4
    remembers = budget.left() >= _AMPLE and _has_no_better_way(state)
    if not remembers:
        nodes = min(nodes, _NODES_BEFORE_SEARCH)
    if not remembers and isinstance(state, Splits):
        # A user's rules take many times as long as a node, and in one piece they gain least.
        is_divided = len(list(state.split())) > 1
        nodes = min(budget.left() // 40, nodes) if is_divided else nodes // 10
    try:
        with rationed(budget, nodes):
            return _Whole(state, budget, remembers).answer()
    except BudgetError:
        if remembers or budget.interrupted:
            raise
        return None


def answer_for_sum(
    parts: Sequence[State[Any]], turn: Player, budget: Budget, move_in: Callable[[int, Any], M]
) -> Answer[M] | None:
    """The answer for games side by side. `move_in` makes the sum's move from a part's."""
    is_impartial = all(part.impartial for part in parts)
    remembers = budget.left() >= _AMPLE and any(map(_has_no_better_way, parts))
    try:
        with rationed(budget, budget.left() if is_impartial else budget.left() // 4 * 3):
            return _Sum(parts, turn, budget, remembers).answer(move_in)
    except BudgetError:
        if is_impartial or remembers or budget.interrupted:
            raise
        return None


def _has_no_better_way(state: State[Any]) -> bool:
    """Whether it is a user's game that no search would solve once its values are out of reach.

    Earlier work may then be used freely, since it cannot change the move that is chosen.
    """
    if isinstance(seam(state), PartizanSeam | ImpartialSeam):
        return False
    return state.impartial or not isinstance(state, Splits)


class _Choice(NamedTuple):
    """A move, and the values of all the parts after it."""

    move: Any
    after: list[Form]
    part: int | None = None  # the one that it is made in, if that is known


class _SideBySide:
    """Parts, as their values. It raises BudgetError if one is too large."""

    def __init__(self, turn: Player, budget: Budget, remembers: bool) -> None:
        self.turn, self.budget, self.remembers = turn, budget, remembers
        self.side = LEFT if turn is Player.FIRST else RIGHT
        self.work = Arithmetic(Memory(), budget)
        self.positions = Positions(self.work, remembers=remembers)
        self.forms: list[Form] = []
        self.options: dict[int, list[Form]] = {}  # of the parts that are partizan

    def add(self, parts: Iterable[State[Any]]) -> None:
        studies = {}
        for part in parts:
            if isinstance(seam(part), ImpartialSeam):
                with self.budget.at_most(MOST_NODES):
                    self.forms.append(self.positions.form(part))
                continue
            if part not in studies:
                studies[part] = self._study(part)
            if not part.impartial:
                self.options[len(self.forms)] = studies[part].options[self.turn]
            self.forms.append(self.work.adopt(studies[part].form))

    def _study(self, part: State[Any]) -> Study:
        if self.remembers and _has_no_better_way(part):
            with self.budget.at_most(MOST_NODES):
                return study_with(self.positions, part)
        study = study_afresh(part, self.budget)
        self.positions.search.learn_from(study.partizan)
        self.positions.grundy.search.learn_from(study.impartial)
        return study

    def is_won(self) -> bool:
        return not wins_second(self.work, self.forms, not self.side)

    def first_win(self, choices: Iterable[_Choice]) -> _Choice | None:
        return next((c for c in choices if wins_second(self.work, c.after, self.side)), None)

    def best_first(self, choices: list[_Choice]) -> list[_Choice]:
        """By the mean that each gains. Among a few, first by the number at which play stops."""
        work, sign = self.work, -1 if self.side else 1

        def by_mean(choice: _Choice) -> Fraction:
            if choice.part is None:
                return sign * mean(work, choice.after)
            before, after = self.forms[choice.part], choice.after[choice.part]
            return sign * (mean(work, [after]) - mean(work, [before]))

        choices = sorted(choices, key=by_mean)
        if not 1 < len(choices) <= _MOST_WEIGHED:
            return choices
        stops = []
        for choice in choices:
            if (total := small_total(work, choice.after)) is None:
                return choices
            stops.append(sign * (total.right_stop if self.side else total.left_stop).exact)
        return [choices[place] for place in sorted(range(len(choices)), key=stops.__getitem__)]

    def explain(self, win: _Choice | None, action: str) -> str:
        """The argument for a winning choice, or for there being none."""
        mover, other = SIDES[self.turn], SIDES[self.turn.other]
        names = [self._name(form) for form in self.forms[: MOST_SHOWN + 1]]
        if len(names) == 1:
            facts = f"The position has the value {names[0]}."
        else:
            values = listed(names, most=MOST_SHOWN)
            facts = f"The parts have the values {values}, which make {self._total(self.forms)}."
        ours, theirs = (">=", "<=") if self.side else ("<=", ">=")
        if win is None:
            it = "That" if len(names) == 1 else "That total"
            return (
                f"{facts} {it} is {theirs} 0, so every move of {mover}'s loses against best play. "
                f"{action} waits for a mistake."
            )
        if len(win.after) == 1:
            it, effect = "That", f"leaves {self._name(win.after[0])}"
        else:
            it, effect = "That total", f"leaves {self._total(win.after)}"
            if win.part is not None:
                old, new = (self._name(forms[win.part]) for forms in (self.forms, win.after))
                effect = f"changes its value from {old} to {new}, and {effect}"
        return f"{facts} {action} {effect}. {it} is {ours} 0, so {other} moves and loses."

    def _name(self, form: Form) -> str:
        return write(self.work, form, _LONGEST_VALUE)

    def _total(self, forms: list[Form]) -> str:
        total = small_total(self.work, forms)
        if total is not None and "…" not in (name := self._name(total)):
            return f"a total of {name}"
        average = self._name(self.work.named(mean(self.work, forms)))
        return f"a complicated total with mean {average}"


class _Whole(_SideBySide):
    """One game. Its parts need not know its moves, so each is played, and the result split."""

    def __init__(self, state: State[Any], budget: Budget, remembers: bool) -> None:
        super().__init__(state.turn, budget, remembers)
        self.state = state
        parts = self.positions.search.parts(self.positions, state)
        if isinstance(state, Splits) and not remembers:
            for part in parts:
                self._require_hope(part)
        self.add(parts)
        self.forms = self.forms or [self.positions.zero]

    def _require_hope(self, part: State[Any]) -> None:
        """Give up at once on a part whose first two moves alone would use up the budget."""
        movers = [part] if part.impartial else [with_turn(part, player) for player in PLAYERS]
        if sum(how_many(mover.legal_moves()) for mover in movers) ** 2 > self.budget.left():
            raise BudgetError("a part is too large to value")

    def answer(self) -> Answer[Any]:
        state, is_won, choices = self.state, self.is_won(), self._choices()
        endings = (c for c in choices if self._may_end(c) and state.apply(c.move).is_terminal())
        choices = choices if state.impartial else self.best_first(self._worth_trying(choices))
        win = self.first_win(chain(endings, choices)) if is_won else None
        if is_won and win is None:
            raise no_value(state, "is not the sum of the parts that split() gives for")
        move = (win or choices[0]).move
        played = state.format_move(move)
        if state.impartial:
            values = [form.star for form in self.forms]
            noun = "part" if len(values) > 1 else "position"
            reason = explain(noun, values, None, f"Playing {played}")
        else:
            reason = self.explain(win, f"Play {played}")
        return Answer(self.turn if win else self.turn.other, move, reason, None)

    def _choices(self) -> list[_Choice]:
        """A choice for each move."""
        state, moves = self.state, self.state.legal_moves()
        if isinstance(seam(state), PartizanSeam):
            afters = [[form] for form in self.options[0]]
        else:
            afters = [self._parts_after(move) for move in moves]
        return [
            _Choice(move, [*map(self.work.adopt, after)] or [self.positions.zero])
            for move, after in zip(moves, afters, strict=True)
        ]

    def _parts_after(self, move: Any) -> list[Form]:
        positions = self.positions
        parts = positions.search.parts(positions, self.state.apply(move))
        self.budget.spend(1 + len(parts))
        return [positions.form_of_part(part) for part in parts]

    def _worth_trying(self, choices: list[_Choice]) -> list[_Choice]:
        """One choice for each result, less those in one part that another dominates."""
        first = {tuple(choice.after): choice for choice in reversed(choices)}
        single = [choice.after[0] for choice in choices if len(choice.after) == 1]
        kept = self.work.undominated(single, self.side)
        return [
            choice
            for choice in choices
            if first[tuple(choice.after)] is choice
            and (len(choice.after) > 1 or choice.after[0] in kept)
        ]

    def _may_end(self, choice: _Choice) -> bool:
        """Whether the opponent may be left no move. Values alone would pass that over."""
        return all(form.is_number for form in choice.after)


class _Sum(_SideBySide):
    """Games that each have moves of their own, which may be too many to list."""

    def __init__(
        self, parts: Sequence[State[Any]], turn: Player, budget: Budget, remembers: bool
    ) -> None:
        super().__init__(turn, budget, remembers)
        self.parts = parts
        self.add(parts)

    def answer(self, move_in: Callable[[int, Any], M]) -> Answer[M]:
        with self.budget.at_most(MOST_NODES):
            choices = self._partizan_choices()
            win = None
            if self.is_won():
                win = self.first_win(chain(self._last_moves(), choices, self._impartial_choices()))
            best = win or (choices[0] if choices else self._waiting_choice())
            part = best.part or 0
            action = f"Playing {self.parts[part].format_move(best.move)} in part {part + 1}"
            if self.options:
                reason = self.explain(win, action)
            else:
                reason = explain("part", [form.star for form in self.forms], part, action)
        return Answer(self.turn if win else self.turn.other, move_in(part, best.move), reason, None)

    def _choice(self, part: int, move: Any, form: Form) -> _Choice:
        after = [*self.forms]
        after[part] = self.work.adopt(form)
        return _Choice(move, after, part)

    def _last_moves(self) -> Iterator[_Choice]:
        """The moves that end the game. Values alone would pass them over for a larger gain."""
        parts = [p if p.impartial else with_turn(p, self.turn.other) for p in self.parts]
        replies = [index for index, part in enumerate(parts) if not part.is_terminal()]
        if len(replies) > 1:
            return
        for index in replies or self.options:
            part = self.parts[index]
            moves: Iterable[tuple[Any, Form]] = []
            if index in self.options:
                moves = zip(part.legal_moves(), self.options[index], strict=True)
            elif self.forms[index].star:
                moves = [(self.positions.grundy.move_to(part, 0), self.positions.zero)]
            for move, form in moves:
                if form.is_number and part.apply(move).is_terminal():
                    yield self._choice(index, move, form)

    def _partizan_choices(self) -> list[_Choice]:
        """The moves in the partizan parts that are not dominated, the best first."""
        choices, seen = [], set()
        for index, options in self.options.items():
            if self.parts[index] not in seen:
                seen.add(self.parts[index])
                forms, moves = list(map(self.work.adopt, options)), self.parts[index].legal_moves()
                best = self.work.undominated(forms, self.side)
                choices += [self._choice(index, moves[forms.index(form)], form) for form in best]
        return self.best_first(choices)

    def _impartial_choices(self) -> Iterator[_Choice]:
        """A move to each smaller nim-sum. All far stars are alike, so the search ends early."""
        stars = [form.star * (index not in self.options) for index, form in enumerate(self.forms)]
        for target in range(xor_all(stars)):
            index, star = part_to_lower(stars, target)
            move = self.positions.grundy.move_to(self.parts[index], star)
            yield self._choice(index, move, self.work.named(0, 0, star))

    def _waiting_choice(self) -> _Choice:
        """A move that changes little, for a player who is lost and has only impartial moves."""
        index, part = max(enumerate(self.parts), key=lambda pair: how_many(pair[1].legal_moves()))
        if isinstance(game := seam(part), ImpartialSeam):
            return _Choice(game.waiting_move(), [], index)
        move = max(part.legal_moves(), key=lambda move: how_many(part.apply(move).legal_moves()))
        return _Choice(move, [], index)
