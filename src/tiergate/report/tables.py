"""Tables for text and Markdown. Cells are plain values: they are escaped here."""

from collections.abc import Collection, Iterable, Sequence

from tiergate.report import escape


def text_table(rows: Iterable[Sequence[object]], right: Collection[int] = ()) -> list[str]:
    """Return lines of aligned columns; those numbered in `right` are aligned right."""
    cells = [[escape.terminal(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(widths[column]) if column in right else cell.ljust(widths[column])
            for column, cell in enumerate(row)
        ).rstrip()
        for row in cells
    ]


def markdown_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], right: Collection[int] = ()
) -> list[str]:
    """Return the lines of a table; columns numbered in `right` are aligned right."""
    rule = "".join("|--:" if column in right else "|---" for column in range(len(header))) + "|"
    return [_markdown_row(header), rule, *map(_markdown_row, rows)]


def _markdown_row(cells: Sequence[object]) -> str:
    return "| " + " | ".join(escape.markdown(str(cell)) for cell in cells) + " |"
