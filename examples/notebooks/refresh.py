"""Run the notebooks, and save their outputs in place.

Run `python -m examples.notebooks.refresh` on a compiled install, with nbclient, ipykernel and
the notebook extra.
Name notebooks to run only those. Nothing that is saved depends on the time or the machine.
"""

import sys
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent


def read(path: Path) -> Any:
    """A notebook, as nbformat holds it."""
    import nbformat

    return nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]


def execute(notebook: Any) -> None:
    """Run every cell in a new kernel. An error in any of them is raised."""
    from nbclient import NotebookClient

    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(FOLDER)}},
    )
    client.execute()
    # A saved widget is dead, and would hide the picture that stands in for it.
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    notebook.metadata.language_info = {"name": "python"}


def main() -> None:
    import nbformat

    for path in list(map(Path, sys.argv[1:])) or sorted(FOLDER.glob("*.ipynb")):
        notebook = read(path)
        execute(notebook)
        nbformat.write(notebook, path)  # type: ignore[no-untyped-call]
        print(path.name)


if __name__ == "__main__":
    main()
