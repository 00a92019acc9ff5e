"""Self-contained HTML pages, from the templates beside this module."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from tiergate import __version__
from tiergate.report import escape


def page(template: str, **context: object) -> str:
    """Render a template that extends `base.html`. Every value is shown as text."""
    return _environment().get_template(template).render(version=__version__, **context)


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("tiergate.report"),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _visible(value: object) -> object:
    """Escaping for HTML leaves control characters in place, and bidi controls reorder a page."""
    is_plain_text = isinstance(value, str) and not hasattr(value, "__html__")
    return escape.visible(str(value)) if is_plain_text else value
