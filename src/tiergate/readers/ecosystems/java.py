"""Maven's pom.xml, and Gradle's build scripts and lock file."""

import contextlib
import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import Table, read_text, read_toml, string, strings, table
from tiergate.readers.formats import parse_xml
from tiergate.readers.packages import Lock, Manifest, PackageFile, folders_above

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_POM_DEPTH = 6  # project/profiles/profile/dependencies/dependency/artifactId
_RUN_TIME_CONFIGURATIONS = ("implementation", "api", "runtimeOnly", "compile", "runtime")
_STRING_OR_COMMENT = r"""("[^"\n]*"|'[^'\n]*')|//.*|/\*[\s\S]*?(?:\*/|\Z)"""
# A configuration and its arguments, which go on to the next line after a bracket or a comma.
_DECLARATION = (
    r"""(?<![\w.])(\w*(?:[iI]mplementation|[aA]pi|Only|[cC]ompile|[rR]untime|Processor))"""
    r"""["']?(?:[ \t]*\(\s*|[ \t]+)((?:,\s*|[^\n;])*)"""
)


def read_manifest(source: PackageFile) -> Manifest:
    return _pom(source) if source.path.endswith(".xml") else _gradle(source)


def read_lock(source: PackageFile) -> Lock:
    lock = Lock(has_graph=False)
    for number, line in enumerate(source.text.split("\n"), 1):
        coordinates, _, used_in = line.strip().partition("=")
        if not coordinates or coordinates == "empty" or coordinates.startswith("#"):
            continue
        if ":" not in coordinates:
            raise UnreadableError(f"line {number} is not group:artifact:version=configurations")
        shipped = any(
            each.endswith("runtimeclasspath") and "test" not in each
            for each in used_in.lower().split(",")
        )
        lock.add(":".join(coordinates.split(":")[:2]), shipped=shipped)
    return lock


def _pom(source: PackageFile) -> Manifest:
    project = parse_xml(source.text, _POM_DEPTH)
    group = _child(project, "groupId") or _child(project, "parent/groupId")
    manifest = Manifest(f"{group}:{_child(project, 'artifactId')}")
    scopes = _managed_scopes(source)
    for each in project.iterfind("dependencies/dependency"):
        name = _coordinates(each)
        scope = _child(each, "scope") or scopes.get(name) or "compile"
        is_local = "${project." in name + _child(each, "version")
        is_needed = scope in ("compile", "runtime") and _child(each, "optional") != "true"
        manifest.declare(
            name, run_time=is_needed and not is_local, written=_child(each, "artifactId")
        )
    manifest.others.update(map(_coordinates, project.iterfind("profiles/*/dependencies/*")))
    return manifest


def _managed_scopes(source: PackageFile) -> dict[str, str]:
    """Return the scopes that this pom.xml, or one above it, gives to dependencies with none."""
    scopes: dict[str, str] = {}
    for folder in folders_above(source.path):
        text = read_text(source.files, posixpath.join(folder, "pom.xml"))
        if "dependencyManagement" not in text:
            continue
        with contextlib.suppress(UnreadableError):  # named by the change that breaks it
            for each in parse_xml(text, _POM_DEPTH).iterfind("dependencyManagement/*/dependency"):
                scopes.setdefault(_coordinates(each), _child(each, "scope"))
    return scopes


def _child(element: "Element", path: str) -> str:
    return element.findtext(path, "").strip()


def _coordinates(dependency: "Element") -> str:
    return f"{_child(dependency, 'groupId')}:{_child(dependency, 'artifactId')}"


def _gradle(source: PackageFile) -> Manifest:
    script = re.sub(_STRING_OR_COMMENT, lambda match: match[1] or "", source.text)
    catalog = _catalog(source) if "libs." in script else {}
    manifest = Manifest()
    for configuration, arguments in re.findall(_DECLARATION, script):
        run_time = configuration in _RUN_TIME_CONFIGURATIONS
        if re.match(r"project\b|platform\b|enforcedPlatform\b|file|kotlin\b", arguments):
            continue
        found = list(_gradle_modules(arguments, catalog))
        manifest.is_computed |= run_time and not found
        for name, written in found:
            manifest.declare(name, run_time=run_time, written=written)
    return manifest


def _gradle_modules(arguments: str, catalog: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Yield each `group:artifact` in any of Gradle's notations, and the word that stands for it."""
    for group, artifact in re.findall(r"""["']([\w.-]+):([\w.-]+)[:@"']""", arguments):
        yield f"{group}:{artifact}", artifact
    named = dict(re.findall(r"""\b(group|name)\s*[:=]\s*["']([\w.-]+)""", arguments))
    if len(named) == 2:
        yield f"{named['group']}:{named['name']}", named["name"]
    for accessor in re.findall(r"\blibs\.[\w.]+", arguments):
        yield from ((name, accessor) for name in catalog.get(accessor, ()))


def _catalog(source: PackageFile) -> dict[str, list[str]]:
    """Map each accessor of the version catalog, such as `libs.jackson.core`, to its modules."""
    paths = (
        posixpath.join(each, "gradle/libs.versions.toml") for each in folders_above(source.path)
    )
    document: Table = next(filter(None, (read_toml(source.files, path) for path in paths)), {})
    catalog = {}
    for alias, entry in table(document, "libraries").items():
        details = table(entry)
        module = string(entry) or string(details.get("module"))
        module = module or f"{details.get('group')}:{details.get('name')}"
        catalog[_accessor(alias)] = [":".join(module.split(":")[:2])]
    for alias, members in table(document, "bundles").items():
        catalog[_accessor(f"bundles.{alias}")] = [
            module for member in strings(members) for module in catalog.get(_accessor(member), ())
        ]
    return catalog


def _accessor(alias: str) -> str:
    return "libs." + re.sub(r"[-_]", ".", alias)
