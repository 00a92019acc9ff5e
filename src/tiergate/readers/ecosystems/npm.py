"""package.json, and the lock files of npm, Yarn, pnpm and Bun."""

import posixpath
import re
from typing import Any

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import Table, string, strings, table
from tiergate.readers.formats import parse_json, yaml_entries
from tiergate.readers.packages import Lock, Manifest, PackageFile

_NEEDS = ("dependencies", "optionalDependencies", "peerDependencies")
_NOT_RUN_TIME = ("devDependencies", "optionalDependencies", "peerDependencies")
_LOCAL = ("workspace:", "file:", "link:", "portal:", "./", "../")
_PNPM_ALIAS = r"/|@?[A-Za-z][^(]*@"  # A need that names another package in place of a version.
_PLATFORM = {"os": "linux", "cpu": "x64", "libc": "glibc"}
# How packages of prebuilt binaries are named, for the lock files that record no platform.
_NAMED_FOR_ANOTHER_PLATFORM = re.compile(
    r"^fsevents$|[-/](aix|android|darwin|(free|net|open)bsd|openharmony|sunos|wasm32|win32|windows|"
    r"linuxmusl|musl|arm|arm64|ia32|loong(arch)?64|mips64el|p(ower)?pc64(le)?|riscv64|s390x)(-|$)"
)


def read_manifest(source: PackageFile) -> Manifest:
    document = parse_json(source.text)
    manifest = Manifest(string(document.get("name")))
    optional = table(document, "optionalDependencies")  # npm lets these override
    for name, version in table(document, "dependencies").items():
        is_local = string(version).startswith(_LOCAL)
        is_types = name.startswith("@types/")
        manifest.declare(name, run_time=not (is_local or is_types or name in optional))
    for section in _NOT_RUN_TIME:
        manifest.others.update(table(document, section))
    return manifest


def read_lock(source: PackageFile) -> Lock:
    name = posixpath.basename(source.path)
    if name == "yarn.lock":
        is_berry = re.search(r"(?m)^\"?__metadata\"?:", source.text)
        return _yarn_berry(source.text) if is_berry else _yarn_classic(source.text)
    return {"pnpm-lock.yaml": _pnpm, "bun.lock": _bun}.get(name, _npm)(source.text)


def _needs(package: object) -> list[str]:
    """An optional peer is used if it is there, and never installed for its sake."""
    peers = table(package, "peerDependenciesMeta")
    optional = {name for name in peers if table(peers, name).get("optional")}
    optional.update(strings(table(package).get("optionalPeers")))  # Bun's spelling
    optional -= table(package, "dependencies").keys()
    return [name for section in _NEEDS for name in table(package, section) if name not in optional]


def _add(lock: Lock, name: str, package: Table, *, shipped: bool = True) -> None:
    """Add a package that is described as in a package.json."""
    if all(_admits(strings(package.get(key)), value) for key, value in _PLATFORM.items()):
        lock.add(name, _needs(package), shipped=shipped)
    else:
        lock.add(name, shipped=False)


def _admits(listed: list[str], value: str) -> bool:
    allowed = {each for each in listed if not each.startswith("!")} - {"any"}
    return f"!{value}" not in listed and (not allowed or value in allowed)


def _name_in(descriptor: str) -> str:
    """Return the name in `name@range` or `@scope/name@range`."""
    return descriptor[:1] + descriptor[1:].partition("@")[0]


def _npm(text: str) -> Lock:
    document = parse_json(text)
    if "packages" not in document:
        return _npm_version_1(document)
    lock = Lock()
    for place, package in table(document, "packages").items():
        _, installed, name = place.rpartition("node_modules/")
        if installed:
            shipped = not (table(package).get("dev") or table(package).get("link"))
            _add(lock, name, table(package), shipped=shipped)
        else:  # the root or a workspace
            lock.add(
                f"./{place}", [*_needs(package), *table(package, "devDependencies")], shipped=False
            )
    return lock


def _npm_version_1(document: Table) -> Lock:
    lock = Lock()
    pending = list(table(document, "dependencies").items())
    while pending:
        name, package = pending.pop()
        nested = table(package, "dependencies")
        is_left_out = table(package).get("optional") and _NAMED_FOR_ANOTHER_PLATFORM.search(name)
        needs = [] if is_left_out else [*table(package, "requires"), *nested]
        lock.add(name, needs, shipped=not (is_left_out or table(package).get("dev")))
        pending += nested.items()
    return lock


def _bun(text: str) -> Lock:
    lock = Lock()
    document = parse_json(re.sub(r",(?=\s*[}\]])", "", text))
    for place, entry in table(document, "packages").items():
        details = entry if isinstance(entry, list) else []
        # A place is the chain of names that leads to a package: `parent/@scope/name`.
        *scope, name = place.split("/")[-2:]
        if scope and scope[0].startswith("@"):
            name = f"{scope[0]}/{name}"
        is_local = any("@workspace:" in string(each) for each in details[:1])
        _add(lock, name, next(filter(None, map(table, details)), {}), shipped=not is_local)
    return lock


def _yarn_classic(text: str) -> Lock:
    lock = Lock()
    names: list[str] = []
    heading, needs_indent = "", 0  # the indent is that of the heading, within a list of needs
    for number, line in enumerate(text.split("\n"), 1):
        content = line.strip()
        if not content or content.startswith("#"):
            continue
        indent = len(line) - len(line.lstrip())
        needs = []
        if indent == 0 and content.endswith(":"):
            names, needs_indent = _yarn_names(content[:-1]), 0
        elif indent == 0:
            raise UnreadableError(f"line {number} is not an entry of a yarn.lock")
        elif 0 < needs_indent < indent:
            need = content.split()[0].strip('":')
            if heading != "optionalDependencies" or not _NAMED_FOR_ANOTHER_PLATFORM.search(need):
                needs = [need]
        else:
            heading = content.removesuffix(":")
            needs_indent = indent if heading in _NEEDS else 0
        for name in names:
            lock.add(name, needs)
    return lock


def _yarn_names(descriptors: str) -> list[str]:
    return list({_name_in(each.strip(' "')) for each in descriptors.split(",")})


def _yarn_berry(text: str) -> Lock:
    entries: dict[str, dict[str, Any]] = {}
    for (descriptors, *keys), value in yaml_entries(text):
        package = entries.setdefault(descriptors, {})
        if keys == ["conditions"]:  # such as `(os=darwin | os=linux) & cpu=x64`
            for negation, key, word in re.findall(r"(!?)(os|cpu|libc)=(\w+)", value):
                package.setdefault(key, []).append(negation + word)
        else:
            _note_entry(package, keys, value)
    lock = Lock()
    for descriptors, package in entries.items():
        for name in _yarn_names(descriptors) if descriptors != "__metadata" else ():
            _add(lock, name, package, shipped="@workspace:" not in descriptors)
    return lock


def _pnpm(text: str) -> Lock:
    lock = Lock()
    has_version = False
    packages: dict[str, dict[str, Any]] = {}  # Version 9 describes each in two sections.
    for (section, *keys), value in yaml_entries(text):
        has_version |= section == "lockfileVersion"
        if section in ("packages", "snapshots") and keys:
            package = packages.setdefault(_pnpm_name(keys[0]), {})
            _note_entry(package, keys[1:], value)
            if len(keys) == 3 and keys[1] in _NEEDS and re.match(_PNPM_ALIAS, value):
                package[keys[1]][_pnpm_name(value)] = value
        elif section == "importers" and len(keys) == 3:
            lock.add(f"./{keys[0]}", keys[2:], shipped=False)
    if not has_version:
        raise UnreadableError("not a pnpm lock file, since it has no lockfileVersion")
    for name, package in packages.items():
        _add(lock, name, package)
    return lock


def _note_entry(package: dict[str, Any], keys: list[str], value: str) -> None:
    """Keep an entry of a package in a YAML lock file, if it bears on what is installed."""
    match keys:
        case [section, name] if section in _NEEDS:
            package.setdefault(section, {})[name] = value
        case ["peerDependenciesMeta" as section, name, "optional"]:
            package.setdefault(section, {})[name] = {"optional": value == "true"}
        case [key, ""] if key in _PLATFORM:
            package.setdefault(key, []).append(value)


def _pnpm_name(key: str) -> str:
    """Return the name in `/name/1.0.0` (version 5), `/name@1.0.0` (6) or `name@1.0.0` (9)."""
    found = re.match(r"/?((?:@[^/@]+/)?[^/@(]+)[/@]", key)
    return found[1] if found else key
