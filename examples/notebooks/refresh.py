"""Run the notebooks, and save their outputs in place.

Run `python -m examples.notebooks.refresh` on a compiled install, with nbclient and ipykernel.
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
        coalesce_streams=True,
        resources={"metadata": {"path": str(FOLDER)}},
    )
    client.execute()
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
