"""Who wins a sum of many values, without working out its canonical form, which may be vast."""

from fractions import Fraction

from combgames.theory.partizan.arithmetic import Arithmetic
from combgames.theory.partizan.forms import Form, subgames
from combgames.theory.partizan.temperature import thermograph

_NEAR_STAR = 3  # A larger nimber would multiply the work of every sum that it joined.
_SMALL = 40  # subgames


def wins_second(work: Arithmetic, parts: list[Form], side: bool) -> bool:
    """Whether a player wins a sum when the other starts. For Left, that is when it is >= 0."""
    # The move is worth no less than nothing, and no more than the highest temperature.
    lead = mean(work, parts) if side else -mean(work, parts)
    if lead < 0 or lead > max(thermograph(work, part).temperature for part in parts):
        return lead > 0
    named, others = _sorted_out(work, parts)
    if named.star > _NEAR_STAR:
        one = work.named(0, 0, named.star)
        other = total(work, [work.add(named, one), *others])
    else:
        # To compare two halves costs far less than to add them.
        half = len(others) // 2
        one, other = work.add(_add_all(work, others[:half]), named), _add_all(work, others[half:])
    return work.no_better(work.negative(one), other, side)


def mean(work: Arithmetic, parts: list[Form]) -> Fraction:
    work.budget.spend(3 * len(parts))
    return sum((thermograph(work, part).mean for part in parts), Fraction(0))


def total(work: Arithmetic, parts: list[Form]) -> Form:
    if len(parts) < 3:
        return _add_all(work, parts)
    named, others = _sorted_out(work, parts)
    return work.add(_add_all(work, others), named)


def small_total(work: Arithmetic, parts: list[Form]) -> Form | None:
    """The canonical form of a sum, or None if it grows too large to be worth reading."""
    named, others = _sorted_out(work, parts)
    so_far = work.named(0)
    for part in others:
        if len(subgames(so_far)) + len(subgames(part)) > _SMALL and so_far.birthday:
            return None
        so_far = work.add(so_far, part)
    return None if named.star > _SMALL and not so_far.is_named else work.add(so_far, named)


def _sorted_out(work: Arithmetic, parts: list[Form]) -> tuple[Form, list[Form]]:
    """The sum of the named parts, and the rest from cold to hot, since like parts add simply."""
    others = [part for part in parts if not part.is_named]
    others.sort(key=lambda part: (thermograph(work, part).temperature, part.fingerprint))
    return _add_all(work, [part for part in parts if part.is_named]), others


def _add_all(work: Arithmetic, parts: list[Form]) -> Form:
    if len(parts) < 2:
        return parts[0] if parts else work.named(0)
    half = len(parts) // 2
    return work.add(_add_all(work, parts[:half]), _add_all(work, parts[half:]))
