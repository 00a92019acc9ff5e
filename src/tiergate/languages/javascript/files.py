"""Where JavaScript and TypeScript projects keep what."""

from tiergate.languages.conventions import Conventions, Globs
from tiergate.model import Role


def _marked(*marks: str) -> str:
    extensions = ("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts")
    return " ".join(f"{mark}.{extension}" for mark in marks for extension in extensions)


# The routers of Next.js, Nuxt, SvelteKit and Astro leave out folders that start with `_`.
_ROUTE = r"(?:[^_/][^/]*/)*"
_SERVED = rf"""(?x)
    (?: /app/ {_ROUTE} (?: page | route | layout ) \.\w+
      | /routes/ {_ROUTE} \+ \w+ (?: \.server )? \.\w+
      | /pages/ {_ROUTE} [^/]+ \. (?: vue | astro )
      | /pages/api/ {_ROUTE} [^/.]+ \.\w+
      | /(?: pages | routes | api )/ (?: (?! tests?/ ) [^_/][^/]*/ )*?
            (?: vendor | examples | benchmarks )/ (?: (?! tests?/ ) [^_/][^/]*/ )*
            (?: [^/.]+ | \[[^/]+\] ) (?: \. (?: get | post | put | patch | delete ) )? \.\w+
    ) $
"""

CONVENTIONS = Conventions(
    manifests=Globs(
        "package.json package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock "
        "bun.lockb deno.json deno.jsonc deno.lock"
    ),
    files={
        Role.OTHER: Globs("*.d.ts *.d.mts *.d.cts"),
        Role.GENERATED: Globs(
            _marked("*.min", "*-min", "*.bundle", "*.generated", "*.gen", "*_pb", "*.pb", ".pnp")
        ),
        Role.TEST: Globs(
            _marked("*.test", "*.spec", "*_test", "*-test", "*_spec", "*-spec", "*.tests")
            + " "
            + _marked("*.test-d", "*.spec-d", "*.cy", "*.e2e", "setupTests")
            + " *.test.svelte *.spec.svelte *.test.vue *.spec.vue"
        ),
        Role.EXAMPLE: Globs(
            _marked("*.stories", "*.story", "*.bench", "*.benchmark")
            + " *.stories.svelte *.stories.vue *.story.svelte *.story.vue"
        ),
    },
    settings=Globs(_marked("*.config", "*.conf", ".*rc")),
    folders={Role.TEST: Globs("test"), Role.VENDORED: Globs("vendor")},
    outer_folders={
        Role.GENERATED: Globs("dist dist-* *_dist *-dist .next .nuxt"),
        Role.TEST: Globs("cypress"),
        Role.EXAMPLE: Globs("doc .storybook"),
        Role.OTHER: Globs("flow-typed"),
    },
    top_folders={Role.TEST: Globs("spec"), Role.MIGRATION: Globs("prisma")},
    source_folders=Globs("pages routes components"),
    reserved=Globs("*.d.ts *.d.mts *.d.cts " + _marked("*.min", "*-min", "*.bundle", "*.stories")),
    served=_SERVED,
    loaded=r"/(?:pages|routes)/.*[-_](?:test|spec)\.\w+$",
)
