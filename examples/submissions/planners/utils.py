import json
from pathlib import Path

DEPTH = json.loads(Path("settings.json").read_text())["depth"]
