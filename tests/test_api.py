"""The public API is kept for ever. `python -m tests.test_api` records what has been added to it."""

import inspect
from pathlib import Path

import attrs

import combgames
import combgames.drawing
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
    return is_generated and any(f.init and f.name[0] == "_" for f in attrs.fields(cls))


def public_api():
    lines = set()
    for module in combgames, combgames.drawing, combgames.testing:
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            lines.add(name + (signature(value) if inspect.isfunction(value) else ""))
            if inspect.isclass(value):
                lines.update(describe_class(name, value))
    return lines


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def test_nothing_public_is_removed_or_changed():
    assert sorted(recorded() - public_api()) == []


def test_everything_public_is_recorded():
    assert sorted(public_api() - recorded()) == []


if __name__ == "__main__":
    RECORD.write_text("\n".join(sorted(recorded() | public_api())) + "\n", encoding="utf-8")
