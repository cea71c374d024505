import random
import tracemalloc

import pytest

import combgames as cg
from combgames.core.bits import to_word
from combgames.core.cursor import Words
from combgames.core.seam import seam
from combgames.search.word_table import ENTRY_BYTES, WordTable


def test_it_answers_as_a_dict_does_while_it_grows():
    rng, table, model = random.Random(1), WordTable(), {}
    # Few words, so that many keys share one of their two.
    words = [
        0,
        1,
        -1,
        -113,
        -(1 << 63),
        1 << 62,
        *(to_word(rng.getrandbits(64)) for _ in range(70)),
    ]
    for _ in range(5000):
        key, other, value = (
            tuple(rng.choices(words, k=2)),
            rng.choices(words, k=2),
            rng.choice(words) >> 2,
        )
        assert table.put(*key, value) == (key not in model)
        model[key] = value
        assert table.get(*other, 7) == model.get(tuple(other), 7)
    assert all(table.get(*key, 7) == value for key, value in model.items())


@pytest.mark.slow
def test_it_holds_no_more_than_it_is_charged_for():
    tracemalloc.start()
    try:
        table = WordTable()
        for count in range(1, 800_000):
            table.put(count, 0, 0)
            if count % 5000 == 0:
                assert tracemalloc.get_traced_memory()[1] < ENTRY_BYTES * count + 500_000
    finally:
        tracemalloc.stop()


def test_a_table_of_packed_keys_counts_towards_memory():
    with pytest.raises(cg.BudgetError, match="larger memory="):
        cg.solve(cg.ConnectFour(), memory=200_000, nodes=50_000)


@pytest.mark.parametrize(
    "start",
    [
        cg.MiniCheckers(),
        cg.Checkers("english", "B:WK1,K32,10:BK4,K29,23", draws=False),
        cg.Checkers("international", "W:W6,46,50:B1,5,45", draws=False),
        cg.Othello(4),
        cg.ConnectFour(7, 8),
        cg.TicTacToe(),
        cg.TicTacToe(7, 9, k=5),
    ],
    ids=type,
)
def test_packed_keys_tell_apart_just_what_keys_do(start):
    pairs, words = set(), Words()
    for seed in range(20):
        record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=40)
        for state in record.states:
            cursor = seam(state).solving_cursor(None)
            if cursor.pack_key(words):
                pairs.add((cursor.key(), (words.first, words.second)))
    assert len(pairs) == len(dict(pairs)) == len({packed for _, packed in pairs}) > 5


def test_a_board_too_large_for_two_words_keeps_its_whole_key():
    assert not seam(cg.TicTacToe(5, 13, k=4)).cursor().pack_key(Words())
