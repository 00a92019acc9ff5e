"""package.json, and the lock files of npm, Yarn, pnpm and Bun."""

import posixpath
import re

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import Table, string, table
from tiergate.readers.formats import parse_json, yaml_entries
from tiergate.readers.packages import Lock, Manifest, PackageFile

_NEEDS = ("dependencies", "optionalDependencies", "peerDependencies")
_NOT_RUN_TIME = ("devDependencies", "optionalDependencies", "peerDependencies")
_LOCAL = ("workspace:", "file:", "link:", "portal:", "./", "../")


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
    return [name for section in _NEEDS for name in table(package, section)]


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
            lock.add(name, _needs(package), shipped=shipped)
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
        lock.add(
            name, [*table(package, "requires"), *nested], shipped=not table(package).get("dev")
        )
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
        lock.add(name, [need for each in details for need in _needs(each)], shipped=not is_local)
    return lock


def _yarn_classic(text: str) -> Lock:
    lock = Lock()
    names: list[str] = []
    needs_indent = 0  # of the heading, while within a list of needs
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
            needs = [content.split()[0].strip('":')]
        else:
            needs_indent = indent if content.removesuffix(":") in _NEEDS else 0
        for name in names:
            lock.add(name, needs)
    return lock


def _yarn_names(descriptors: str) -> list[str]:
    return list({_name_in(each.strip(' "')) for each in descriptors.split(",")})


def _yarn_berry(text: str) -> Lock:
    lock = Lock()
    for (descriptors, *keys), _ in yaml_entries(text):
        if descriptors != "__metadata" and (not keys or keys[0] in _NEEDS):
            for name in _yarn_names(descriptors):
                lock.add(name, keys[1:2], shipped="@workspace:" not in descriptors)
    return lock


def _pnpm(text: str) -> Lock:
    lock = Lock()
    has_version = False
    for (section, *keys), value in yaml_entries(text):
        has_version |= section == "lockfileVersion"
        if section in ("packages", "snapshots") and keys:
            name = _pnpm_name(keys[0])
            if len(keys) == 1:
                lock.add(name)
            elif keys[1] in _NEEDS and len(keys) == 3:
                lock.add(name, [keys[2], _pnpm_name(value)])  # the value names an alias's target
        elif section == "importers" and len(keys) == 3:
            lock.add(f"./{keys[0]}", keys[2:], shipped=False)
    if not has_version:
        raise UnreadableError("not a pnpm lock file, since it has no lockfileVersion")
    return lock


def _pnpm_name(key: str) -> str:
    """Return the name in `/name/1.0.0` (version 5), `/name@1.0.0` (6) or `name@1.0.0` (9)."""
    found = re.match(r"/?((?:@[^/@]+/)?[^/@(]+)[/@]", key)
    return found[1] if found else key
