"""Where Java projects keep what."""

from tiergate.languages.conventions import Conventions, Globs
from tiergate.model import Role


def _fixed_role(folder: str) -> Role | None:
    """Read Maven's and Gradle's `src/<source set>/java`, below which folders are package names."""
    parts = folder.split("/")
    if len(parts) < 3 or parts[-3] != "src":
        return None
    source_set, kind = parts[-2:]
    if kind == "resources":
        return Role.OTHER
    if kind != "java":
        return None
    if source_set == "it" or source_set.startswith("test") or source_set.endswith("Test"):
        return Role.TEST
    return {"jmh": Role.EXAMPLE, "generated": Role.GENERATED}.get(source_set, Role.SOURCE)


CONVENTIONS = Conventions(
    manifests=Globs(
        "pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts "
        "gradle.lockfile *.versions.toml"
    ),
    files={Role.TEST: Globs("*Test.java *Tests.java *IT.java")},
    outer_folders={Role.TEST: Globs("javatests")},
    top_folders={Role.GENERATED: Globs("target")},
    source_folders=Globs("com org net io java"),
    fixed_role=_fixed_role,
)
