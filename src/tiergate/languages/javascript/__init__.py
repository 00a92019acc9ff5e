"""JavaScript and TypeScript, with or without JSX."""

from typing import TYPE_CHECKING

from tiergate.languages import Description, LazyModule, lazy_modules

if TYPE_CHECKING:
    from . import components, files, imports, logs, repairs, resolve, syntax, vocabulary
else:
    files, imports, logs, repairs, resolve, syntax, vocabulary = lazy_modules(__name__)
    components = LazyModule(f"{__name__}.components")

DESCRIPTION = Description(
    conventions=lambda: files.CONVENTIONS,
    syntax=lambda: syntax.SYNTAX,
    vocabulary=lambda: vocabulary.VOCABULARY,
    import_finder=lambda: imports.find_imports,
    resolver=lambda: resolve.JavaScriptResolver,
    log_calls=lambda: logs.LOGS,
    rewrites=lambda: repairs.REWRITES,
    containers={
        "component": lambda source: components.find_scripts(source),
        "astro": lambda source: components.find_astro_scripts(source),
    },
)
