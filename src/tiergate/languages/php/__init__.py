"""PHP."""

from typing import TYPE_CHECKING

from tiergate.languages import Description, lazy_modules

if TYPE_CHECKING:
    from . import files, imports, logs, repairs, resolve, syntax, vocabulary
else:
    files, imports, logs, repairs, resolve, syntax, vocabulary = lazy_modules(__name__)

DESCRIPTION = Description(
    conventions=lambda: files.CONVENTIONS,
    syntax=lambda: syntax.SYNTAX,
    vocabulary=lambda: vocabulary.VOCABULARY,
    import_finder=lambda: imports.find_imports,
    resolver=lambda: resolve.PhpResolver,
    log_calls=lambda: logs.LOGS,
    rewrites=lambda: repairs.REWRITES,
)
