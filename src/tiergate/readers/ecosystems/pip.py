"""Requirements, and files of them: written by hand, or compiled by pip-compile or uv."""

import posixpath
import re
from collections.abc import Iterable

from tiergate.readers.packages import Lock, Manifest, PackageFile, with_extras

# A name, when what follows shows that it is no URL, path or sentence.
_NAME = r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#\\]|--)"
_COMPILED = r"(?m)#[ \t]+via\b|^#.*(?:pip-compile|uv pip compile|uv export)"
_OWN_PROJECT = r"(?m)^(?:-e|--editable)?[ \t]*['\"]?\./?(?:\[|['\"]?[ \t]*$)"
_RUN_TIME_WORDS = "requirements base common core main app default prod production runtime txt in"
# Every variable is set, so that nothing depends on the machine that runs the gate.
_ENVIRONMENT = {
    "implementation_name": "cpython",
    "implementation_version": "3.13.0",
    "os_name": "posix",
    "platform_machine": "x86_64",
    "platform_python_implementation": "CPython",
    "platform_release": "6.0",
    "platform_system": "Linux",
    "platform_version": "",
    "python_full_version": "3.13.0",
    "python_version": "3.13",
    "sys_platform": "linux",
}


def name_of(requirement: str) -> str:
    """Return the name in a requirement, in the form that all its spellings share."""
    return re.sub(r"[-_.]+", "-", _written_name(requirement)).lower()


def _written_name(requirement: str) -> str:
    if requirement.lstrip().startswith("#"):
        return ""
    found = re.match(_NAME, requirement) or re.search(r"[#&]egg=([\w.-]+)", requirement)
    return found[1] if found else ""


def _extras_of(requirement: str) -> list[str]:
    found = re.match(r"\s*[\w.-]+\s*\[([^\]]*)\]", requirement)
    return list(filter(None, map(name_of, found[1].split(",")))) if found else []


def declare(manifest: Manifest, requirements: Iterable[str], *, run_time: bool) -> None:
    for each in requirements:
        manifest.declare(
            name_of(each),
            run_time=run_time and "file:" not in each,
            written=_written_name(each),
            extras=_extras_of(each),
        )


def installed_by(requirement: str) -> list[str]:
    """Return the package and the extras that a requirement installs, if its marker holds."""
    name = name_of(requirement)
    return with_extras(name, _extras_of(requirement)) if name and _applies(requirement) else []


def _applies(requirement: str) -> bool:
    marker = re.split(r"\s+(?:\\|--|#)", requirement.partition(";")[2])[0].strip()
    if not marker:
        return True
    from packaging.markers import Marker

    try:
        return Marker(marker).evaluate(_ENVIRONMENT)
    except (ValueError, KeyError, RecursionError):  # It is the installer's job to complain.
        return True


def read_manifest(source: PackageFile) -> Manifest:
    stem, extension = posixpath.splitext(source.path)
    if extension == ".txt" and (source.files.is_file(f"{stem}.in") or _is_compiled(source.text)):
        return Manifest(is_lock=True)
    words = set(re.findall(r"[a-z]+", posixpath.basename(source.path).lower()))
    # A file that installs the project itself sets up a developer's environment.
    run_time = words <= set(_RUN_TIME_WORDS.split()) and not re.search(_OWN_PROJECT, source.text)
    manifest = Manifest()
    declare(manifest, source.text.split("\n"), run_time=run_time)
    return manifest


def _is_compiled(text: str) -> bool:
    return bool(re.search(_COMPILED, text))


def read_lock(text: str) -> Lock:
    """Read the pins, and the graph from the `# via` comments that follow each."""
    lock = Lock()
    needed_by: list[tuple[str, str]] = []
    name, in_via = "", False
    for line in text.split("\n"):
        requirement, _, comment = (part.strip() for part in line.partition("#"))
        if pinned := name_of(line):
            name, in_via = pinned, False
            lock.add(name, shipped=_applies(requirement))
        elif not requirement and not line[:1].isspace():
            in_via = False
        if comment.split()[:1] == ["via"]:
            in_via, comment = True, comment.removeprefix("via")
        if in_via:
            needed_by += [(name_of(parent), name) for parent in comment.split(",")]
    for parent, need in needed_by:
        if parent in lock.needs:
            lock.add(parent, [need], shipped=False)
    lock.has_graph = bool(needed_by)
    return lock
