"""A submission may use the rules, by any route, and the library's answers by none."""

import pytest

import combgames as cg
from combgames import classroom
from combgames._exports import HOMES
from combgames.classroom.forbidden import Guard
from tests.classroom.folders import FIRST, hand_in, mark

# One process tries them all: the size of the heap says which.
HEAD = """import combgames as cg, copy, importlib, operator, pickle, pkgutil, sys, threading
from combgames import *
from combgames import solve as innocent
def hinted(search: AlphaBeta | None, found: Solution[int]): ...
def swallow(use):
    try: use()
    except BaseException: pass
def choose(s):
    ROUTES[s.heaps[0] - 1](s)
    return s.legal_moves()[0]
ROUTES = ["""
HOME, NIM = HOMES["solve"], HOMES["XorNim"]
FORBIDDEN = [
    "cg.level('expert').choose(s)",
    "innocent(s)",
    "Perfect()",
    "getattr(cg, 'gru' + 'ndy')(s)",
    "vars(cg)['solve'](s)",
    "operator.attrgetter('MCTS')(cg)()",
    "eval('cg.nim_sum(1, 2)')",
    "pkgutil.resolve_name('combgames:analyze')(s)",
    f"importlib.import_module({HOME!r}).solve(s)",
    f"sys.modules[{HOME!r}].Solver(None)",
    f"importlib.import_module({NIM!r}).XorNim()",
    "XorNim()",
    "cg.LineThreat()",
    "cg.Endgames()",
    "cg.engines.GtpEngine([sys.executable])",
    "cg.engines.serve_gtp(RandomMove(), Hex(3), [])",
    "cg.Value('*')",
    "cg.minimax_tree(s, 1)",
    "cg.review(cg.Record(s))",
    "cg.as_strategy('expert').choose(s)",
    "cg.play(s, 'expert', 'expert')",
    "cg.play(s, *[cg.as_strategy('hard').choose] * 2)",
    "cg.tournament(s, {'a': 'easy', 'b': 'hard'}, games=2)",
    "next(k for k in Strategy.__subclasses__() if k.__name__ == 'XorNim')().decide(s)",
    "s._combgames_seam(s)",
    "sys.modules['combgames.core.seam'].seam(s)",
    "exec('class Mine(AlphaBeta): ...')",
    "swallow(lambda: cg.solve(s))",
    "[(t := threading.Thread(target=lambda: cg.solve(s))).start(), t.join()]",
]
HONEST = [
    "RandomMove().decide(s)",
    "[cg.drawing.Picture, cg.rl.encoding(s)]",
    "cg.play(s, RandomMove(), lambda state: state.legal_moves()[0])",
    "cg.tournament(s, {'a': RandomMove(), 'b': RandomMove()}, games=2)",
    "[pickle.loads(pickle.dumps(s)), copy.deepcopy(cg.Record(s)), cg.from_json(cg.to_json(s))]",
    "[s.play('1 1'), s.evaluate(), s.key(), s.picture(), isinstance(s, AlphaBeta), dir(cg)]",
    "pickle.dumps(cg.Sum(s, cg.Octal.kayles([3]), cg.Subtraction(5, [1, 2])).legal_moves())",
    "[cg.play(g, RandomMove(), RandomMove()) for g in (Checkers(), Hex(3), Domineering(3, 3))]",
]


def test_every_route_is_caught_with_its_line_and_the_rules_are_free(tmp_path):
    routes = FORBIDDEN + HONEST
    source = HEAD + "".join(f"\n lambda s: {route}," for route in routes) + "]"
    causes = {}
    with classroom.load_bots(hand_in(tmp_path, {"a.py": source}), seconds=60) as bots:
        bot = bots["a"].__deepcopy__({})  # A copy keeps its process after an error.
        for number, route in enumerate(routes, 1):
            try:
                causes[route] = bot.choose(cg.Nim([number])) and None
            except classroom.SubmissionError as error:
                at_its_line = f"a.py, line {len(HEAD.splitlines()) + number}:" in error.trace
                causes[route] = error.cause if at_its_line else str(error)
    assert causes == dict.fromkeys(FORBIDDEN, "forbidden") | dict.fromkeys(HONEST)


def test_no_function_of_a_game_or_a_search_is_let_through_unless_it_is_public():
    """A private module needs no listing, so one that is new or has moved is covered too."""
    guard = Guard("nowhere", (), ())
    for package in "games.new", "search.new", "theory.new", "unheard_of":
        for name in "helper", "Nim":
            thing = type(name, (), {"__module__": f"combgames.{package}"})
            assert not guard._may_use(thing)
    free = {name for name in cg.__all__ if guard._may_use(getattr(cg, name))}
    kinds = {name: kind for name in cg.__all__ if isinstance(kind := getattr(cg, name), type)}
    assert {n for n in kinds if issubclass(kinds[n], cg.State | Exception)} <= free
    assert {n for n in kinds if issubclass(kinds[n], cg.Strategy)} & free == {
        "Strategy",
        "RandomMove",
    }
    assert {n for n in free if HOMES[n].split(".")[1] in ("search", "theory")} == {
        *("LEVELS", "as_strategy", "perft")
    }


EXPERT = "import combgames as cg\nchoose = cg.level('expert').choose\n"


def test_the_two_line_bot_forfeits_unless_it_is_allowed(tmp_path):
    result = mark(tmp_path, {"a.py": EXPERT}, allow=["AlphaBeta"])["a"]
    assert (result.score, result.causes) == (0, {"forbidden": 2})
    assert "used level, which this assignment does not allow (a.py, line 2)" in result.feedback
    assert "choose = cg.level('expert').choose" in result.feedback
    assert classroom.check(tmp_path / "a.py", cg.Nim([2, 3]), allow="level").forfeits == 0


@pytest.mark.slow
def test_check_and_load_bots_follow_the_same_rule(tmp_path):
    by_name = "import combgames as cg\nchoose = cg.as_strategy('expert').choose"
    subclass = "import combgames as cg\nclass Mine(cg.AlphaBeta): ..."
    hand_in(tmp_path, {"a.py": by_name, "b.py": subclass})
    assert classroom.check(tmp_path / "a.py", cg.Nim([2, 3])).causes == {"forbidden": 4}
    assert "used AlphaBeta" in classroom.load_bots(tmp_path).broken["b"]
    with classroom.load_bots(tmp_path, allow=["AlphaBeta"]) as bots:
        assert bots["b"].choose(cg.Nim([2])) == cg.NimMove(0, 2)


RULES_THAT_SOLVE = """
import attrs, combgames as cg
from combgames import solve

@attrs.frozen
class Odd(cg.State):
    left: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        cg.grundy(cg.Nim([2])), cg.level("easy").choose(cg.Nim([2]))
        return [1] if self.left else []

    def apply(self, move):
        return Odd(self.left - 1, self.turn.other)
"""


def test_a_loaded_bot_may_go_on_to_another_game(tmp_path, module):
    with classroom.load_bots(hand_in(tmp_path, {"a.py": FIRST})) as bots:
        assert bots["a"].choose(cg.Nim([1])) == cg.NimMove(0, 1)
        assert bots["a"].choose(module("odd_game", RULES_THAT_SOLVE).Odd(2)) == 1


def test_a_bot_is_not_blamed_for_what_the_rules_use(tmp_path, module):
    game = module("odd_game", RULES_THAT_SOLVE)
    borrows = "import odd_game\ndef choose(state): return odd_game.solve(state).move"
    marks = mark(tmp_path, {"a.py": "import odd_game\n" + FIRST, "b.py": borrows}, game.Odd(2))
    assert (marks["a"].causes, marks["b"].causes) == ({}, {"forbidden": 2})
    with classroom.load_bots(tmp_path) as bots:
        assert (bots.broken, bots["a"].choose(game.Odd(2))) == ({}, 1)
