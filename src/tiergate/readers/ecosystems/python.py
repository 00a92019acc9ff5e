"""Python's manifests and lock files."""

import configparser
import posixpath
import re

from tiergate.errors import UnreadableError
from tiergate.languages.manifests import Table, string, strings, table, tables
from tiergate.readers.ecosystems import pip, setup_py
from tiergate.readers.formats import parse_json, parse_toml
from tiergate.readers.packages import Lock, Manifest, PackageFile

# Lines that each list one downloadable file. They are most of a lock, and slow to parse.
_FILE_ENTRY = r"(?m)^ +\{ ?(?:url|file) = .*\},$"


def read_manifest(source: PackageFile) -> Manifest:
    readers = {
        "pyproject.toml": _pyproject,
        "Pipfile": _pipfile,
        "setup.cfg": _setup_cfg,
        "setup.py": setup_py.read_manifest,
    }
    read = readers.get(posixpath.basename(source.path))
    return read(source.text) if read else pip.read_manifest(source)


def read_lock(source: PackageFile) -> Lock:
    if source.path.endswith(".txt"):
        return pip.read_lock(source.text)
    if source.path.endswith("Pipfile.lock"):
        return _pipfile_lock(source.text)
    lock = Lock()
    for package in tables(parse_toml(re.sub(_FILE_ENTRY, "", source.text)).get("package")):
        is_local = {"editable", "virtual"} & table(package, "source").keys()
        shipped = not is_local and package.get("category") != "dev"
        name = pip.name_of(string(package.get("name")))
        needs = _needs(package.get("dependencies"))
        # PDM repeats a package for its extras. Poetry and uv list them within it.
        by_extra = dict.fromkeys(strings(package.get("extras")), needs)
        lock.add(name, [] if by_extra else needs, shipped=shipped)
        for section in ("extras", "optional-dependencies"):
            by_extra |= {extra: _needs(listed) for extra, listed in table(package, section).items()}
        for extra, listed in by_extra.items():
            lock.add(f"{name}[{pip.name_of(extra)}]", [name, *listed], shipped=False)
    return lock


def _needs(listed: object) -> list[str]:
    """Poetry lists needs as keys, PDM as requirements, and uv as tables with a name."""
    requirements = strings(listed)
    requirements += [_requirement(string(each.get("name")), each) for each in tables(listed)]
    requirements += [
        _requirement(name, each)
        for name, details in table(listed).items()
        for each in tables(details) or [table(details)]
        if not each.get("optional")
    ]
    return [name for each in requirements for name in pip.installed_by(each)]


def _requirement(name: str, details: Table) -> str:
    """Write a table as the requirement that it stands for."""
    extras = ",".join(strings(details.get("extras") or details.get("extra")))
    return f"{name}[{extras}]; {string(details.get('markers') or details.get('marker'))}"


def _pyproject(text: str) -> Manifest:
    document = parse_toml(text)
    project, tool = table(document, "project"), table(document, "tool")
    poetry = table(tool, "poetry")
    manifest = Manifest(pip.name_of(string(project.get("name") or poetry.get("name"))))
    sources = table(tool, "uv", "sources")
    local = {pip.name_of(name) for name, source in sources.items() if _is_local(source)}
    for requirement in strings(project.get("dependencies")):
        pip.declare(manifest, [requirement], run_time=pip.name_of(requirement) not in local)
    for groups in (
        table(project, "optional-dependencies"),
        table(document, "dependency-groups"),
        table(tool, "pdm", "dev-dependencies"),
        {"dev": table(tool, "uv").get("dev-dependencies")},
    ):
        for group in groups.values():
            pip.declare(manifest, strings(group), run_time=False)
    _declare_table(manifest, table(poetry, "dependencies"), run_time=True)
    _declare_table(manifest, table(poetry, "dev-dependencies"), run_time=False)
    for name, group in table(poetry, "group").items():
        _declare_table(manifest, table(group, "dependencies"), run_time=name == "main")
    return manifest


def _declare_table(manifest: Manifest, dependencies: Table, *, run_time: bool) -> None:
    for name, details in dependencies.items():
        if name != "python":
            is_needed = not (table(details).get("optional") or _is_local(details))
            requirement = _requirement(name, table(details))
            pip.declare(manifest, [requirement], run_time=run_time and is_needed)


def _is_local(details: object) -> bool:
    return bool({"path", "workspace"} & table(details).keys())


def _pipfile(text: str) -> Manifest:
    manifest = Manifest()
    for section, packages in parse_toml(text).items():
        if section not in ("source", "requires", "scripts", "pipenv"):
            _declare_table(manifest, table(packages), run_time=section == "packages")
    return manifest


def _pipfile_lock(text: str) -> Lock:
    lock = Lock(has_graph=False)
    for section, packages in parse_json(text).items():
        for name, details in table(packages).items() if section != "_meta" else ():
            is_installed = bool(pip.installed_by(_requirement(name, table(details))))
            lock.add(pip.name_of(name), shipped=section == "default" and is_installed)
    return lock


def _setup_cfg(text: str) -> Manifest:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text, "setup.cfg")
    except configparser.Error as error:
        raise UnreadableError(f"not valid INI ({' '.join(str(error).split())})") from error
    manifest = Manifest(pip.name_of(parser.get("metadata", "name", fallback="")))
    required = parser.get("options", "install_requires", fallback="")
    manifest.is_computed = required.strip().startswith("file:")
    # On one line, setuptools takes a semicolon as the separator.
    listed = required.split("\n" if "\n" in required else ";")
    pip.declare(manifest, [] if manifest.is_computed else listed, run_time=True)
    if parser.has_section("options.extras_require"):
        for extra in parser["options.extras_require"].values():
            pip.declare(manifest, extra.split("\n"), run_time=False)
    return manifest
