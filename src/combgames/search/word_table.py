"""A hash table from two machine words to one, in plain bytes.

A dict makes an object of every key and every value, and a compiled search would spend half of its
time on them. This table keeps whole keys and drops nothing, so it answers just as a dict would.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import scramble, wrap
from combgames.core.words import i64

_RECORD: Final = 24  # bytes: two words of key, and the value
_SLOT: Final = 5  # bytes: a tag, and the number of a record
_FIRST_SLOTS: Final = 1024
_MOST_ADDED: Final = 1 << 18  # bytes of room for records, at a time

# A record, the room that a bytearray keeps spare, and the old and new index while it grows.
ENTRY_BYTES: Final = 66


@final
class WordTable:
    """Records in the order of their coming, and an index of slots that lead to them.

    A key's hash names a slot. If another key has that slot, it takes the next one that is free.
    A slot's tag is 0 while it is free, and then a few more bits of the hash. They rule out nearly
    every other key without a look at its record, which is far away in memory.
    """

    def __init__(self) -> None:
        self.records = bytearray()
        self.count: i64 = 0
        self.index = bytearray(_SLOT * _FIRST_SLOTS)
        self.slots: i64 = _FIRST_SLOTS

    def get(self, first: i64, second: i64, default: i64) -> i64:
        slot = self._find(first, second)
        if not self.index[slot]:
            return default
        return _read_word(self.records, self._record(slot) + 16)

    def put(self, first: i64, second: i64, value: i64) -> bool:
        """Set a key's value, and say whether the key is new."""
        self._make_room()
        slot = self._find(first, second)
        if self.index[slot]:
            _write_word(self.records, self._record(slot) + 16, value)
            return False
        place = _RECORD * self.count
        _write_word(self.records, place, first)
        _write_word(self.records, place + 8, second)
        _write_word(self.records, place + 16, value)
        self._fill(slot, first, second, self.count)
        self.count += 1
        return True

    def _find(self, first: i64, second: i64) -> i64:
        """Where a key's slot starts in the index, or else the free one that it would take."""
        hashed, records = _hash(first, second), self.records
        number = hashed
        while True:
            slot = _SLOT * (number & (self.slots - 1))
            tag: i64 = self.index[slot]
            if not tag:
                return slot
            if tag == _tag(hashed):
                place = self._record(slot)
                if _read_word(records, place) == first and _read_word(records, place + 8) == second:
                    return slot
            number += 1

    def _record(self, slot: i64) -> i64:
        """Where a slot's record starts."""
        return _RECORD * _read_half(self.index, slot + 1)

    def _fill(self, slot: i64, first: i64, second: i64, number: i64) -> None:
        self.index[slot] = _tag(_hash(first, second))
        _write_half(self.index, slot + 1, number)

    def _make_room(self) -> None:
        """Be ready for one more record."""
        if _RECORD * self.count + _RECORD > len(self.records):
            self.records += bytes(min(len(self.index), _MOST_ADDED))
        if 3 * self.count > 2 * self.slots:  # In a fuller index, the walk to a free slot is long.
            self.index = bytearray(4 * len(self.index))
            self.slots *= 4
            for number in range(self.count):
                first = _read_word(self.records, _RECORD * number)
                second = _read_word(self.records, _RECORD * number + 8)
                self._fill(self._find(first, second), first, second, number)


def _hash(first: i64, second: i64) -> i64:
    return scramble(scramble(first) ^ second)


def _tag(hashed: i64) -> i64:
    return (hashed >> 54) | 1


# Single bytes are all that mypyc reads and writes without making an object.


def _read_half(memory: bytearray, place: i64) -> i64:
    half: i64 = 0
    for byte in range(4):
        value: i64 = memory[place + byte]
        half |= value << (8 * byte)
    return half


def _write_half(memory: bytearray, place: i64, half: i64) -> None:
    for byte in range(4):
        memory[place + byte] = half & 0xFF
        half >>= 8


def _read_word(memory: bytearray, place: i64) -> i64:
    return _read_half(memory, place) | wrap(_read_half(memory, place + 4) << 32)


def _write_word(memory: bytearray, place: i64, word: i64) -> None:
    _write_half(memory, place, word)
    _write_half(memory, place + 4, word >> 32)
