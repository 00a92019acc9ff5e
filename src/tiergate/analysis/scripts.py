"""Tells the scripts that maintain a project from its product."""

from tiergate.analysis.side import Side
from tiergate.languages import Language
from tiergate.languages.conventions import SCRIPT_FOLDERS
from tiergate.model import Role


def is_maintenance_script(side: Side, path: str) -> bool:
    """Say whether a file is in a folder of scripts that the product does not import."""
    folder, language = script_folder(side, path), side.roles.language_of(path)
    return bool(folder and language and not _is_used_by_the_product(side, folder, language))


def script_folder(side: Side, path: str) -> str:
    """Return the folder of scripts that holds a file, at the root or beside a manifest, or ""."""
    parent = ""
    for name in path.split("/")[:-1]:
        if name.lower() in SCRIPT_FOLDERS and (not parent or _has_a_manifest(side, parent)):
            return f"{parent}{name}/"
        parent += f"{name}/"
    return ""


def _is_used_by_the_product(side: Side, folder: str, language: Language) -> bool:
    """Some projects keep their product in `scripts/` or `tools/`. Its importers show that."""
    mentioning = side.source_with_word(folder.split("/")[-2], language)
    outside = (file for file in mentioning if not script_folder(side, file.path))
    modules = (link.target.module for file in outside for link in file.links)
    return any(f"{module}/".startswith(folder) for module in modules)


def _has_a_manifest(side: Side, folder: str) -> bool:
    names = side.snapshot.entries(folder.removesuffix("/"))
    return any(side.roles.of(folder + name) is Role.MANIFEST for name in names)
