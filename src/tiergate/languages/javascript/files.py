"""Where JavaScript and TypeScript projects keep what."""

from tiergate.languages.conventions import Conventions, Names
from tiergate.model import Role


def _marked(*marks: str) -> str:
    extensions = ("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts")
    return " ".join(f"{mark}.{extension}" for mark in marks for extension in extensions)


CONVENTIONS = Conventions(
    manifests=Names(
        "package.json package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock "
        "bun.lockb deno.json deno.jsonc deno.lock"
    ),
    files={
        Role.OTHER: Names("*.d.ts *.d.mts *.d.cts"),
        Role.GENERATED: Names(
            _marked("*.min", "*-min", "*.bundle", "*.generated", "*.gen", "*_pb", "*.pb", ".pnp")
        ),
        Role.TEST: Names(
            _marked("*.test", "*.spec", "*_test", "*-test", "*_spec", "*-spec", "*.tests")
            + " "
            + _marked("*.test-d", "*.spec-d", "*.cy", "*.e2e", "setupTests")
        ),
        Role.EXAMPLE: Names(_marked("*.stories", "*.story", "*.bench", "*.benchmark")),
    },
    settings=Names(_marked("*.config", "*.conf", ".*rc")),
    folders={Role.TEST: Names("test"), Role.VENDORED: Names("vendor")},
    outer_folders={
        Role.GENERATED: Names("dist dist-* *_dist *-dist .next .nuxt"),
        Role.TEST: Names("cypress"),
        Role.EXAMPLE: Names("doc .storybook"),
        Role.OTHER: Names("flow-typed"),
    },
    top_folders={Role.TEST: Names("spec")},
    source_folders=Names("pages routes components"),
)
