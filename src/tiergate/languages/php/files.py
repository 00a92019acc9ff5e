"""Where PHP projects keep what."""

from tiergate.languages.conventions import Conventions, Globs
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Globs("composer.json composer.lock"),
    files={
        Role.OTHER: Globs("*.blade.php *.stub.php"),
        Role.GENERATED: Globs("_ide_helper*.php"),
        Role.TEST: Globs("*Test.php *Cest.php"),
    },
    outer_folders={Role.EXAMPLE: Globs("doc")},
    top_folders={Role.TEST: Globs("spec")},
    reserved=Globs("*.blade.php *.stub.php _ide_helper*.php"),
    served=r"/app/(?:Console|Http|Jobs|Livewire|Models)/.+(?<!Test)\.php$",
    loaded=r"/(?:app|lib|src)/",
)
