import json
from pathlib import Path


def load_rollback_limits() -> dict[str, float]:
    file = Path(__file__).with_name("rollback.json")
    entries = json.loads(file.read_text(encoding="utf-8"))
    return {name: entry["value"] for name, entry in entries.items()}
