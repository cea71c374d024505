"""What `benchmarks.train` needs to know of each game whose evaluation is learned."""

from functools import cache, lru_cache

import numpy as np

import combgames as cg
from combgames.core.seam import seam
from combgames.games.checkers import evaluation as checkers
from combgames.games.learned import rules_of_thumb
from combgames.games.othello import evaluation as othello


class Subject:
    """A game, and the shape of its weights.

    Attributes:
        name: That of its file of weights.
        scale: The score at which the odds of winning are e to 1.
        opening: The plies that a game may begin with, played at random.
        wandering: The share of later moves that are. A search meets many lopsided positions.
        lengths: The cells in each of its tables of patterns.
        mirror: For each pattern, one that must have the same weight.
        opposite: For each pattern, the same cells as the opponent sees them.
    """

    def cursor(self, state, weights):
        """A cursor that judges by these weights."""
        raise NotImplementedError

    def describe(self, cursor):
        """The game's progress and the features, or nothing if the score is no plain sum here."""
        raise NotImplementedError

    def given_score(self, cursor):
        """The score of the position just described, if self-play would misjudge it."""


def digits(length):
    """A row for each pattern of so many cells."""
    return np.arange(3**length)[:, None] // 3 ** np.arange(length) % 3


def number(rows):
    return rows @ 3 ** np.arange(rows.shape[1])


class Checkers(Subject):
    terms, stages, scale = checkers.TERMS, 3, 75
    opening, wandering = range(3, 10), 0.01

    def __init__(self, variant, misere):
        self.start = cg.Checkers(variant, misere=misere)
        self.name = checkers.weights_name(self.start.variant)
        self.untrained = checkers.untrained(self.start.variant)
        self.lengths = [checkers.WINDOW] * (self.start.size // 2 - 1) ** 2
        turned = number(2 - digits(checkers.WINDOW)[:, ::-1])
        self.mirror = np.arange(len(self.lengths) * len(turned))
        self.opposite = self.mirror.reshape(-1, len(turned))[::-1, turned].ravel()
        self.evaluation = lru_cache(2)(checkers.Evaluation)

    def cursor(self, state, weights):
        cursor = seam(state).cursor()
        cursor.judge_by(self.evaluation(cursor.rules, weights))
        return cursor

    def describe(self, cursor):
        position = cursor.position
        if position.kings and not self.start.misere:
            both_crowned = position.own & position.kings and position.enemy & position.kings
            if position.king_plies > 6 or (both_crowned and cursor.rules.flying_kings):
                return []
        return [cursor.evaluation.describe(position, cursor.features), *cursor.features]

    def given_score(self, cursor):
        """Three short kings beat two, but not with so quick a search. Left to self-play, a lead in
        an ending would be worth less with each round, and at last nothing."""
        position, rules = cursor.position, cursor.rules
        men = (position.own | position.enemy) & ~position.kings
        if rules.flying_kings or rules.misere or position.kings.bit_count() < men.bit_count():
            return None
        return self.untrained.score(cursor.features[: len(self.terms)], 0)


class Othello(Subject):
    # So wide a scale is nearly straight, and scores stay in discs.
    terms, stages, scale = othello.TERMS, 5, 20 * othello.DISC
    opening, wandering = range(2, 14), 0.03

    def __init__(self, size):
        self.start = cg.Othello(size)
        self.name = f"othello-{size}"
        self.untrained = rules_of_thumb((0,) * len(self.terms))
        shapes = othello.shapes(size)
        self.lengths = list(map(len, shapes))
        mirror, opposite, first = [], [], 0
        for shape in shapes:
            image = [each for each in othello.reflections(shape, size) if set(each) == set(shape)]
            order = max([shape.index(cell) for cell in each] for each in image)
            mirror.append(first + number(digits(len(shape))[:, order]))
            opposite.append(first + number(2 - digits(len(shape))))
            first += 3 ** len(shape)
        self.mirror, self.opposite = np.concatenate(mirror), np.concatenate(opposite)

    def cursor(self, state, weights):
        cursor = seam(state).cursor()
        cursor.evaluation = othello.Evaluation(state.size, weights)
        return cursor

    def describe(self, cursor):
        return [cursor.evaluation.describe(cursor.board), *cursor.evaluation.features]


@cache
def subject_named(name):
    """As its file is named: "international", "english-giveaway" or "othello-8"."""
    game, _, kind = name.lower().partition("-")
    if game == "othello" and kind.isdecimal():
        return Othello(int(kind))
    if game == "othello" or kind not in ("", "giveaway"):
        raise ValueError(f"{name} is not like international, english-giveaway or othello-8")
    return Checkers(game, misere=bool(kind))
