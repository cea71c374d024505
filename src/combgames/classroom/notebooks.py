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

_CELL = "# In cell "
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:[%!]+[A-Za-z].*|[\w.]+\?\??)$")
_NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|writefile)")
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_IMPORTS = ast.Import, ast.ImportFrom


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
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return _Statement(node, range(offset + first - 1, offset + (node.end_lineno or 0)), binds, uses)


def _globals_in(scope: symtable.SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return own.union(*map(_globals_in, scope.get_children()))


def _needed(statements: list[_Statement], wanted: str) -> list[_Statement]:
    """Those that bind a name that the bot needs, or that may change its data without using it."""
    bots = {wanted} if any(wanted in each.binds for each in statements) else _strategies(statements)
    if not bots:
        return []
    assigned = {
        name
        for each in statements
        if not isinstance(each.node, _DEFINITIONS + _IMPORTS)
        for name in each.binds
    }
    reach = {each: _reach(each.uses, statements) for each in statements}
    needed, kept = {*bots, "*", "sys"}, set[_Statement]()
    while True:
        more = {
            each
            for each in statements
            if each not in kept
            and (each.binds & needed or _may_change(each, reach[each], needed, assigned, bots))
        }
        if not more:
            return [each for each in statements if each in kept]
        kept |= more
        needed.update(*(each.uses for each in more))


def _may_change(
    statement: _Statement, reach: set[str], needed: set[str], assigned: set[str], bots: set[str]
) -> bool:
    if isinstance(statement.node, _DEFINITIONS) or reach & bots:
        return False
    return bool(reach & needed & (assigned | {"sys"}))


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
