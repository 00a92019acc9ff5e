"""Hand-written code that a change takes from the rules, by a header or by a git attribute."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.model import Effect, Finding, Role


def exemptions(comparison: Comparison) -> Iterator[Finding]:
    """Marking code as vendored or generated is common, but a person should agree to it."""
    title = comparison.config.rules["CONFIG"].title
    for path in comparison.exempted:
        message = "this hand-written file now passes for generated, so it is no longer judged"
        yield Finding("CONFIG", Effect.NOTE, path, 0, message, title=title)
    for file in comparison.change.files:
        for path in filter(None, dict.fromkeys((file.new_path, file.old_path))):
            if marked := _newly_marked(comparison, path):
                more = f" and {len(marked) - 1:,} more" if marked[1:] else ""
                message = f"its attributes now keep {marked[0]}{more} from the rules"
                yield Finding("CONFIG", Effect.NOTE, path, 0, message, title=title)


def _newly_marked(comparison: Comparison, path: str) -> list[str]:
    """Untouched files count too, or one change could mark what the next one edits."""
    if path.rpartition("/")[2] != ".gitattributes":
        return []
    sides = (comparison.change.before, comparison.change.after)
    if not any(b"linguist-" in (side.read(path) or b"") for side in sides):
        return []
    before, after = comparison.before.roles, comparison.after.roles
    folder = path.removesuffix(".gitattributes")
    below = (each for each, _ in comparison.change.after.files() if each.startswith(folder))
    return [
        each
        for each in below
        if after.marked(each) is after.of(each) and before.of(each) in (Role.SOURCE, Role.TEST)
    ]
