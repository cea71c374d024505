"""The course runs from top to bottom, and its checks tell right answers from wrong ones."""

import json
import re

import pytest

from examples.notebooks.refresh import FOLDER, execute, read

NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
SOLUTIONS = dict(
    re.findall(
        r"## (\S+)\n\n```python\n(.*?)```", (FOLDER / "solutions.md").read_text("utf-8"), re.DOTALL
    )
)

# The slips that a learner might make, as changes to the solution.
SLIPS = {
    "1.1": [("== 1", "== 0"), ("heap % 11", "hep % 11")],
    "1.2": [(" or 1", ""), ("state.heap - 1", "state.heap")],
    "1.3": [("(0, 2)", "(0,)")],
    "2.1": [("size - (size ^ total)", "size ^ total"), ("return state.legal_moves()[0]", "pass")],
    "2.2": [("sum(size", "any(size")],
    "2.3": [("<= 1", "<= 0")],
    "3.1": [("return least", "return max(values, default=-1) + 1")],
    "3.2": [("^", "+")],
    "3.3": [("^", "+"), ("heap = ", "heap = 'three' or ")],
    "4.1": [("state.turn", "cg.Player.FIRST"), (">= 2", ">= 1")],
    "4.2": [("[3, 7, 9]", "[9, 7, 3]"), ("[5, 6, 8]", "[5]")],
    "4.3": [("2 2", "3 3"), ("2 2", "1 1")],
    "5.1": [("low > 0.5", "high > 0.5")],
    "5.2": [("is cg.Player.FIRST", "is cg.Player.SECOND"), ("lead = ", "lead = 0 and ")],
    "5.3": [("c5-b6", "d4xf6")],
    "6.1": [("sorted(heaps)", "heaps")],
    "6.2": [("if is_cold", "if not is_cold")],
    "6.3": [("2 * move", "move"), ("counters - 1)", "counters)"), ("@attrs.frozen", "")],
    "7.1": [("encoding.canonical(state)[0]", "state")],
    "7.2": [("explore=0", "explore=0.5")],
    "7.3": [("best_q if after.turn is before.turn else ", ""), ("else -1", "else 1")],
    "8.1": [("1 / temperature", "temperature")],
    "8.2": [("=30", "=300"), ("batch=4", "batch=4, temperature=5")],
    "8.3": [("is state.turn", "is cg.Player.FIRST")],
    "9.1": [(" or size < 1", ""), ("-size", "size")],
    "9.2": [("5/2|-1/2", "2|0"), ("5/2|", "5/2*|"), ("Value", "len")],
    "9.3": [(">= 0", "> 0"), ("else -1", "else 1")],
}


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def test_every_exercise_has_a_solution():
    cells = [cell for path in NOTEBOOKS for cell in json.loads(path.read_bytes())["cells"]]
    checks = [cell["id"] for cell in cells if cell["id"].startswith("check-")]
    assert checks == [f"check-{number.replace('.', '-')}" for number in SOLUTIONS]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_is_saved_with_outputs_that_a_repository_page_shows(path):
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert all(o["output_type"] != "error" and o.get("name") != "stderr" for o in outputs)
    kinds = {kind for output in outputs for kind in output.get("data", ())}
    assert "image/svg+xml" in kinds
    assert kinds <= {"text/plain", "text/html", "text/latex", "image/svg+xml"}
    assert not re.search(r" at 0x|site-packages|ipykernel_\d", json.dumps(outputs))


@pytest.mark.notebook
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_runs_unanswered_and_its_checks_judge_answers(path):
    from nbformat.v4 import new_code_cell

    notebook = read(path)
    expected, cells = [], []
    for cell in notebook.cells:
        if cell.id.startswith("check-"):
            expected.append((cell, "Not answered yet."))
            number = cell.id.removeprefix("check-").replace("-", ".")
            right = SOLUTIONS[number]
            trials = [(right.replace(*slip), "Not yet: ") for slip in SLIPS[number]]
            for answer, verdict in [*trials, (right, "Correct")]:
                cells.append(new_code_cell(f"{answer}\n{cell.source}"))
                expected.append((cells[-1], verdict))
    # Answers come last, so that the notebook itself is seen to need none of them.
    notebook.cells += cells
    execute(notebook)
    for cell, verdict in expected:
        assert printed(cell).startswith(verdict), f"{cell.source}\n{printed(cell)}"
