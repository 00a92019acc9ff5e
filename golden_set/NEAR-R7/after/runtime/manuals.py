import logging
import sqlite3
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

log = logging.getLogger(__name__)


def refresh_manuals(database: Path, folder: Path) -> dict[str, list[str]]:
    """Fetch the manual of each tool, and record where it was saved."""
    outcome = {"saved": [], "unchanged": [], "failed": []}
    connection = sqlite3.connect(database)
    rows = connection.execute(
        "SELECT name, manual_url FROM tools WHERE enabled ORDER BY name"
    ).fetchall()
    folder.mkdir(parents=True, exist_ok=True)
    for name, url in rows:
        try:
            with urlopen(url, timeout=10) as response:
                charset = response.headers.get_content_charset("utf-8")
                text = response.read().decode(charset)
        except (URLError, UnicodeError) as error:
            log.warning("no manual for %s: %s", name, error)
            outcome["failed"].append(name)
            continue
        lines = [line.rstrip() for line in text.splitlines()]
        while lines and not lines[0]:
            del lines[0]
        while lines and not lines[-1]:
            del lines[-1]
        if not lines:
            log.warning("the manual of %s is empty", name)
            outcome["failed"].append(name)
            continue
        if not lines[0].startswith("#"):
            lines = [f"# {name}", "", *lines]
        lines += ["", f"Source: {url}"]
        manual = "\n".join(lines) + "\n"
        file = folder / f"{name}.md"
        if file.exists() and file.read_text() == manual:
            outcome["unchanged"].append(name)
            continue
        file.write_text(manual)
        connection.execute(
            "UPDATE tools SET manual_path = ? WHERE name = ?",
            (str(file), name),
        )
        outcome["saved"].append(name)
    for name in outcome["failed"]:
        connection.execute(
            "UPDATE tools SET failed_fetches = failed_fetches + 1 WHERE name = ?",
            (name,),
        )
    for name in outcome["saved"] + outcome["unchanged"]:
        connection.execute(
            "UPDATE tools SET failed_fetches = 0 WHERE name = ?",
            (name,),
        )
    connection.commit()
    connection.close()
    for state, names in outcome.items():
        if names:
            log.info("%s: %s", state, ", ".join(names))
    return outcome
