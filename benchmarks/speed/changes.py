"""The code that the benchmark adds: 25 lines a file, and never the same twice."""

import posixpath
import re
from collections.abc import Callable, Mapping
from string import Template
from typing import NamedTuple

_PYTHON = """

def summarise_${tag}(records, *, labels=None, strict=False):
    \"""Group records by their label, and describe each group.\"""
    groups = {}
    skipped = []
    for position, record in enumerate(records):
        label = getattr(record, "label_${tag}", None)
        if label is None:
            if strict:
                raise ValueError("record %d has no ${tag} label" % position)
            skipped.append(position)
            continue
        key = ${helper}(label)
        if labels is not None and key not in labels:
            continue
        groups.setdefault(key, []).append(record)
    lines = []
    for key, members in sorted(groups.items()):
        names = ", ".join(member.name_${tag} for member in members)
        lines.append("%s (%d): %s" % (key, len(members), names))
    if skipped:
        lines.append("no ${tag} label: %s" % ", ".join(map(str, skipped)))
    report = "\\n".join(lines)
    return report or "nothing of ${tag} to report"
"""
_TYPESCRIPT = """
export const summarise_${tag} = (records: Record<string, string>[], strict = false): string => {
  const groups = new Map<string, string[]>()
  const skipped: number[] = []
  for (const [position, record] of records.entries()) {
    const label = record.label_${tag}
    if (label === undefined) {
      if (strict) {
        throw new Error('record ' + position + ' has no ${tag} label')
      }
      skipped.push(position)
      continue
    }
    const key = ${helper}(label)
    groups.set(key, [...(groups.get(key) ?? []), record.name_${tag}])
  }
  const lines: string[] = []
  for (const [key, names] of groups) {
    lines.push(key + ' (' + names.length + '): ' + names.join(', '))
  }
  if (skipped.length > 0) {
    lines.push('no ${tag} label: ' + skipped.join(', '))
  }
  return lines.join('\\n') || 'nothing of ${tag} to report'
}
"""
# 22 lines, so each block repeats enough to count, and short, so that thousands fit in a file.
_BLOCK = (
    "def f{number}(a, b):\n" + "".join(f"    a = b.m{n}(a)\n" for n in range(20)) + "    return a\n"
)
_MEMBER = re.compile(rb"(?<=[\w)\]]\.)[A-Za-z_]\w*")


class Project(NamedTuple):
    """How to write a change to one of the two repositories."""

    name: str
    source_folder: str
    extension: str
    function: str
    helper_path: str  # a module of the repository, which the change comes to import
    helper: str
    builtin: str  # what the other new functions call in its place
    add_import: Callable[[str, str], str]

    def may_edit(self, path: str) -> bool:
        """Leave out the helper's own folder, where importing it could close a cycle."""
        return (
            path.startswith(self.source_folder)
            and path.endswith(self.extension)
            and not path.startswith(posixpath.dirname(self.helper_path))
            and "/locale/" not in path
        )

    def changed(self, files: Mapping[str, str], run: int) -> dict[str, str]:
        """Add a function to each file, and an import to one in four."""
        result = {}
        for number, (path, text) in enumerate(files.items()):
            imports = number % 4 == 0
            helper = self.helper if imports else self.builtin
            result[path] = self.add_import(path, text) if imports else text
            result[path] += Template(self.function).substitute(
                tag=f"r{run}n{number}", helper=helper
            )
        return result


def _import_slugify(path: str, text: str) -> str:
    first = re.search(r"(?m)^(from (?!__future__)\S+ import|import|def|class) |^@", text)
    place = first.start() if first else len(text)
    return f"{text[:place]}from django.utils.text import slugify\n{text[place:]}"


def _import_merge_path(path: str, text: str) -> str:
    module = posixpath.join(posixpath.relpath("src", posixpath.dirname(path)), "utils/url")
    return f"import {{ mergePath as joinedPath }} from '{module}'\n{text}"


DJANGO = Project(
    "django", "django/", ".py", _PYTHON, "django/utils/text.py", "slugify", "str", _import_slugify
)
HONO = Project(
    "hono",
    "src/",
    ".ts",
    _TYPESCRIPT,
    "src/utils/url.ts",
    "joinedPath",
    "String",
    _import_merge_path,
)


def identical_blocks(count: int, run: int) -> str:
    return f"RUN = {run}\n" + "".join(_BLOCK.format(number=number) for number in range(count))


def distinct_copy(path: str, raw: bytes, number: int) -> tuple[str, bytes]:
    """Turn a file of Django into one of another project, whose member names are all its own."""
    package = f"django{number}"
    new_path = f"copy{number}/" + re.sub(r"^django/", f"{package}/", path)
    if not path.endswith(".py"):
        return new_path, raw
    lines = [b"# copy %d\n" % number]
    for line in re.sub(rb"\bdjango\b", package.encode(), raw).splitlines(keepends=True):
        is_import = line.lstrip().startswith((b"from ", b"import "))
        lines.append(line if is_import else _MEMBER.sub(rb"\g<0>_%d" % number, line))
    return new_path, b"".join(lines)
