"""A student's notebook as a module.

A notebook has no main guard, and most try their bot out, often against a level. So only the
statements that go to make the bot are kept. The rest become blank lines.
"""

import ast
import json
import re
import symtable
import warnings
from collections.abc import Sequence

import attrs

from combgames._exports import HOMES

_CELL = "# In cell "
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:[%!]+[A-Za-z].*|[\w.]+\?\??)$")
_NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|writefile)")
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_IMPORTS = ast.Import, ast.ImportFrom
_SEARCHES = {name for name, home in HOMES.items() if home.split(".")[1] in ("search", "theory")}
_TRIALS = {*_SEARCHES, "grade", "review", "minimax_tree", "alphabeta_tree", "classroom"}


@attrs.frozen(eq=False)
class _Statement:
    """One at the top of a cell: its lines in the module, and the names that it binds and uses."""

    node: ast.stmt
    lines: range
    binds: set[str]
    uses: set[str]


def as_python(name: str, notebook: bytes, wanted: str) -> bytes:
    """The code that makes the function called `wanted`, or a `Strategy`."""
    lines, statements, broken = list[str](), list[_Statement](), list[range]()
    for number, code in _cells(name, notebook):
        lines.append(f"{_CELL}{number}")
        first = len(lines)
        lines += re.split(r"\r\n|\r|\n", code)
        try:
            with warnings.catch_warnings(action="ignore"):
                statements += [_statement(node, first) for node in ast.parse(code).body]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            broken.append(range(first, len(lines)))
    kept = [statement.lines for statement in _needed(statements, wanted)]
    # With no bot, a cell that cannot be read is the likely cause, and so its error is shown.
    shown = {index for span in kept or broken for index in span}
    lines = [line if i in shown or line.startswith(_CELL) else "" for i, line in enumerate(lines)]
    return "\n".join(lines).encode(errors="replace")


def place(lines: Sequence[bytes]) -> str:
    """Where in the notebook the last of these lines of its module is."""
    for back, line in enumerate(reversed(lines)):
        if line.startswith(_CELL.encode()):
            return f"cell {line.decode().removeprefix(_CELL)}, line {back}"
    return "cell 1"


def _cells(name: str, notebook: bytes) -> list[tuple[int, str]]:
    """Each cell of Python, with its number among all the cells. IPython's commands do nothing."""
    try:
        cells = enumerate(json.loads(notebook)["cells"], 1)
        found = [(n, "".join(cell["source"])) for n, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError(f"{name} cannot be read as a notebook") from None
    return [(n, _MAGIC.sub(r"\1pass", code)) for n, code in found if not _NOT_PYTHON.match(code)]


def _statement(node: ast.stmt, offset: int) -> _Statement:
    parts = list(ast.walk(node))
    names = [part for part in parts if isinstance(part, ast.Name)]
    uses = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    binds = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for part in parts:
        if isinstance(part, ast.alias):
            binds.add(part.asname or part.name.partition(".")[0])
        elif isinstance(part, _DEFINITIONS):
            binds.add(part.name)
    if isinstance(node, _DEFINITIONS):
        binds, uses = {node.name}, _globals_in(symtable.symtable(ast.unparse(node), "", "exec"))
    for part in parts:
        if isinstance(part, ast.Attribute) and ast.unparse(part.value) in ("cg", "combgames"):
            uses.add(part.attr)
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return _Statement(node, range(offset + first - 1, offset + (node.end_lineno or 0)), binds, uses)


def _globals_in(scope: symtable.SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return own.union(*map(_globals_in, scope.get_children()))


def _needed(statements: list[_Statement], wanted: str) -> list[_Statement]:
    """Those that bind a name that the bot needs, or may change its data and are no trial."""
    bots = {wanted} if any(wanted in each.binds for each in statements) else _strategies(statements)
    if not bots:
        return []
    own = [each for each in statements if not isinstance(each.node, _IMPORTS)]
    trials = bots | _TRIALS.difference(*(each.binds for each in own))
    data = {"sys"}.union(*map(_changeable, own))
    changes = {}
    for each in statements:
        reach = set() if isinstance(each.node, _DEFINITIONS) else _reach(each.uses, statements)
        changes[each] = each.binds | (set() if reach & trials else reach & data)
    needed, kept = {*bots, "*", "sys"}, set[_Statement]()
    while more := {each for each in statements if changes[each] & needed} - kept:
        kept |= more
        needed.update(*(each.uses for each in more))
    return [each for each in statements if each in kept]


def _changeable(statement: _Statement) -> set[str]:
    """The names that it gives a value which other code could change. `DEPTH = 3` gives none."""
    if isinstance(node := statement.node, _DEFINITIONS):
        shared = [part.names for part in ast.walk(node) if isinstance(part, ast.Global)]
        return set().union(*shared, [node.name] * isinstance(node, ast.ClassDef))
    return set() if isinstance(getattr(node, "value", None), ast.Constant) else statement.binds


def _reach(names: set[str], statements: list[_Statement]) -> set[str]:
    """These names, and all that the notebook's functions and classes among them use."""
    found = set(names)
    definitions = [each for each in statements if isinstance(each.node, _DEFINITIONS)]
    while more := {n for each in definitions if each.binds & found for n in each.uses} - found:
        found |= more
    return found


def _strategies(statements: list[_Statement]) -> set[str]:
    found: set[str] = set()
    for node in (each.node for each in statements if isinstance(each.node, ast.ClassDef)):
        if {ast.unparse(base).rpartition(".")[2] for base in node.bases} & {"Strategy", *found}:
            found.add(node.name)
    return found
