"""Tells the scripts that maintain a project from its product."""

from tiergate.analysis.side import Side
from tiergate.languages.conventions import SCRIPT_FOLDERS
from tiergate.model import Role


def script_folder(side: Side, path: str) -> str:
    """Return the folder of scripts that holds a file, at the root or beside a manifest, or ""."""
    parent = ""
    for name in path.split("/")[:-1]:
        if name.lower() in SCRIPT_FOLDERS and (not parent or _has_a_manifest(side, parent)):
            return f"{parent}{name}/"
        parent += f"{name}/"
    return ""


def is_used_by_the_product(side: Side, folder: str) -> bool:
    """Some projects keep their product in `scripts/` or `tools/`. Its importers show that."""
    name = folder.split("/")[-2]
    for path, _ in side.snapshot.files():
        file = side.file(path)
        if file is None or side.roles.of(path) is not Role.SOURCE or script_folder(side, path):
            continue
        if file.holds(name) and any(
            f"{link.target.module}/".startswith(folder) for link in file.links
        ):
            return True
    return False


def _has_a_manifest(side: Side, folder: str) -> bool:
    names = side.snapshot.entries(folder.removesuffix("/"))
    return any(side.roles.of(folder + name) is Role.MANIFEST for name in names)
