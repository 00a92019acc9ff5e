"""Where PHP projects keep what."""

from tiergate.languages.conventions import Conventions, Names
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Names("composer.json composer.lock"),
    files={
        Role.OTHER: Names("*.blade.php *.stub.php"),
        Role.GENERATED: Names("_ide_helper*.php"),
        Role.TEST: Names("*Test.php *Cest.php"),
    },
    outer_folders={Role.EXAMPLE: Names("doc")},
    top_folders={Role.TEST: Names("spec")},
)
