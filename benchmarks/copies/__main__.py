"""Count how many copies that maintainers later merged are found, by tiergate and by jscpd.

    python -m benchmarks.copies CLONES --jscpd jscpd

CLONES is a folder with a clone of each repository in pairs.csv, under the repository's own name.
A row names the commit that merged a copy, and both places in that commit's first parent. The one
or two files are staged as new in an empty repository. A tool finds the pair if it reports two
places that lie on the two ranges. Both tools are asked for copies of over 20 lines.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

JSCPD_MODES = {
    "jscpd": [],
    "jscpd renamed": ["--ignore-identifiers", "--ignore-literals"],
    "jscpd gaps": ["--max-gap-lines=3"],
    "jscpd similar": ["--similarity"],
}
_SHARED_LINES = 10  # A report that merely touches a range is about other code.


class Lines(NamedTuple):
    path: str
    first: int
    last: int

    @classmethod
    def parse(cls, written: str) -> "Lines":
        path, _, numbers = written.rpartition(":")
        first, last = map(int, numbers.split("-"))
        return cls(path, first, last)

    def lies_on(self, other: "Lines") -> bool:
        shared = min(self.last, other.last) - max(self.first, other.first) + 1
        return self.path == other.path and shared >= _SHARED_LINES


Report = tuple[Lines, Lines]


def is_found(pair: Report, reports: list[Report]) -> bool:
    copy, original = pair
    both_ways = [*reports, *((second, first) for first, second in reports)]
    return any(one.lies_on(copy) and other.lies_on(original) for one, other in both_ways)


def stage(clone: Path, commit: str, pair: Report, folder: Path) -> None:
    for path in {place.path for place in pair}:
        text = subprocess.check_output(["git", "show", f"{commit}^:{path}"], cwd=clone)
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text)
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    subprocess.run(["git", "add", "."], cwd=folder, check=True)


def tiergate_reports(program: str, folder: Path) -> Iterator[Report]:
    command = [program, "check", "--no-cache", "--format", "json"]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
    for finding in json.loads(done.stdout)["findings"]:
        if finding["code"] == "R6":
            one, other = finding, finding["related"][0]
            yield (
                Lines(one["path"], one["line"], one["end_line"]),
                Lines(other["path"], other["line"], other["end_line"]),
            )


def jscpd_reports(program: str, flags: list[str], folder: Path) -> Iterator[Report]:
    with tempfile.TemporaryDirectory() as output:
        command = [program, ".", "--min-lines=20", "-a", "-r", "json", "-o", output, *flags]
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        report = json.loads(Path(output, "jscpd-report.json").read_bytes())
    for found in report["duplicates"]:
        one, other = (
            Lines(os.path.relpath(place["name"], folder), place["start"], place["end"])
            for place in (found["firstFile"], found["secondFile"])
        )
        yield one, other


def finders(row: dict[str, str], arguments: argparse.Namespace) -> list[str]:
    """Name the tools that find one pair."""
    pair = Lines.parse(row["copy"]), Lines.parse(row["original"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        stage(arguments.clones / row["repository"].partition("/")[2], row["commit"], pair, folder)
        reports = {"tiergate": list(tiergate_reports(arguments.tiergate, folder))}
        for mode, flags in JSCPD_MODES.items() if arguments.jscpd else ():
            reports[mode] = list(jscpd_reports(arguments.jscpd, flags, folder))
            reports.setdefault("jscpd in any mode", []).extend(reports[mode])
    return sorted(tool for tool, reported in reports.items() if is_found(pair, reported))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.copies",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("clones", type=Path)
    parser.add_argument("--jscpd", metavar="PROGRAM", help="jscpd 5.4.3")
    parser.add_argument(
        "--tiergate", metavar="PROGRAM", default=str(Path(sys.executable).with_name("tiergate"))
    )
    arguments = parser.parse_args()
    with Path(__file__).with_name("pairs.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    names = {row["repository"].partition("/")[2] for row in rows}
    if missing := sorted(name for name in names if not (arguments.clones / name).is_dir()):
        parser.error(f"{arguments.clones} has no clone of {', '.join(missing)}")
    sizes, found = Counter(row["set"] for row in rows), Counter[tuple[str, str]]()
    for row in rows:
        tools = finders(row, arguments)
        found.update((row["set"], tool) for tool in tools)
        print(row["repository"], row["commit"][:10], ", ".join(tools) or "none", flush=True)
    for (name, tool), count in sorted(found.items()):
        print(f"{name}: {tool} finds {count} of {sizes[name]}")


if __name__ == "__main__":
    main()
