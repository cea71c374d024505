"""The public API is kept for ever. `python -m tests.test_api` records what has been added to it."""

import inspect
from itertools import takewhile
from pathlib import Path

import attrs

import combgames
import combgames.classroom
import combgames.drawing
import combgames.rl
import combgames.testing

RECORD = Path(__file__).with_name("api.txt")


def signature(function):
    """Names, kinds and defaults. Annotations are left out, as Pythons print them differently."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(parameters))


def describe_class(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("combgames")]
    for base in cls.__mro__[1:]:
        if base in (ValueError, AssertionError) or base.__name__ in combgames.__all__:
            yield f"{name} is a {base.__name__}"
    if any("__init__" in vars(base) for base in ours) and not has_private_arguments(cls):
        yield name + signature(cls.__init__)
    for member in {member for base in ours for member in vars(base) if member[0] != "_"}:
        value = getattr(cls, member)
        yield f"{name}.{member}" + (signature(value) if inspect.isroutine(value) else "")


def has_private_arguments(cls):
    """Such a class is built by the library alone."""
    is_generated = attrs.has(cls) and "__attrs_init__" not in vars(cls)
    return is_generated and any(
        f.init and f.name[0] == "_" and not f.name.startswith("_combgames")
        for f in attrs.fields(cls)
    )


def public_api():
    lines = set()
    for module in (
        combgames,
        combgames.classroom,
        combgames.drawing,
        combgames.rl,
        combgames.testing,
    ):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            lines.add(name + (signature(value) if inspect.isfunction(value) else ""))
            if inspect.isclass(value):
                lines.update(describe_class(name, value))
    return lines


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def extends(new, old):
    """Whether every call that fits the signature `old` fits `new`, and means the same."""
    (name, now), (old_name, before) = (
        (line.partition("(")[0], line.partition("(")[2][:-1].split(", ")) for line in (new, old)
    )
    before = [parameter for parameter in before if parameter]
    positional = list(takewhile("*".__ne__, before))
    added = [parameter for parameter in now if parameter not in before]
    return (
        name == old_name
        and set(before) < set(now)
        and now[: len(positional)] == positional
        and all("=" in parameter or parameter == "*" for parameter in added)
    )


def broken():
    now = public_api()
    return {old for old in recorded() - now if not any(extends(new, old) for new in now)}


def test_nothing_public_is_removed_or_changed():
    assert sorted(broken()) == []


def test_everything_public_is_recorded():
    assert sorted(public_api() - recorded()) == []


def test_only_an_optional_argument_extends_a_signature():
    assert extends("f(a, b=1, *, c=2, d=3)", "f(a, b=1, *, d=3)")
    for new in ("f(a, b=2, c=1)", "f(a, c=1, b=1)", "f(a, b=1, *, c)", "f(a, *, b=1)", "f(a)"):
        assert not extends(new, "f(a, b=1)")


if __name__ == "__main__":
    RECORD.write_text("\n".join(sorted(broken() | public_api())) + "\n", encoding="utf-8")
