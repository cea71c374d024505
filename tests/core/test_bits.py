"""Words of 64 bits behave alike in both builds."""

import random

import pytest

from combgames.core.bits import count_bits, shift_right, to_word, wrap

ALL = (1 << 64) - 1
NUMBERS = [0, 1, 1 << 62, 1 << 63, ALL, *(random.Random(n).getrandbits(64) for n in range(20))]


@pytest.mark.parametrize("number", NUMBERS)
def test_a_word_is_its_64_bits(number):
    word = to_word(number)
    assert word & ALL == number
    assert wrap(word) == word
    assert count_bits(word) == bin(number).count("1")
    assert count_bits(~word) == 64 - bin(number).count("1")
    for places in (1, 8, 63):
        assert shift_right(word, places) == number >> places
