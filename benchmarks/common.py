"""What the benchmarks share."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def peak_megabytes() -> float:
    """The most memory that this process has held. Only Linux tells it, and elsewhere it is NaN."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else float("nan")


def in_new_process(module: str, *arguments: str, uncompiled: bool = False) -> Any:
    """Run a module that prints JSON. In a new process, no cache can answer repeated work."""
    environment = os.environ | ({"PYTHONPATH": str(ROOT / "src")} if uncompiled else {})
    command = [sys.executable, "-m", module, *arguments]
    ended = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, check=True)
    return json.loads(ended.stdout)


def print_header(*columns: str) -> None:
    """Begin a Markdown table. A name that starts with ">" is aligned right."""
    print_row(*(column.lstrip(">") for column in columns))
    print("|" + "|".join("--:" if column[0] == ">" else "---" for column in columns) + "|")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def rounded(number: float) -> str:
    """Three significant figures, with no exponent."""
    number = float(f"{number:.3g}")
    return f"{number:,.0f}" if number >= 100 else f"{number:g}"
