"""composer.json and composer.lock."""

from tiergate.languages.manifests import string, table, tables
from tiergate.readers.formats import parse_json
from tiergate.readers.packages import Lock, Manifest, PackageFile


def read_manifest(source: PackageFile) -> Manifest:
    document = parse_json(source.text)
    manifest = Manifest(string(document.get("name")).lower())
    for section in ("require", "require-dev", "suggest"):
        for name in table(document, section):
            if "/" in name:  # the others name the platform: php, ext-json
                manifest.declare(name.lower(), run_time=section == "require", written=name)
    return manifest


def read_lock(source: PackageFile) -> Lock:
    document = parse_json(source.text)
    lock = Lock()
    for section in ("packages", "packages-dev"):
        for package in tables(document.get(section)):
            name = string(package.get("name")).lower()
            needs = [need.lower() for need in table(package, "require") if "/" in need]
            lock.add(name, needs, shipped=section == "packages")
            for virtual in (*table(package, "provide"), *table(package, "replace")):
                lock.add(virtual.lower(), [name], shipped=False)
    return lock
