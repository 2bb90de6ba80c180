"""Tables as aligned Markdown."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from hexwar_env.files.problems import printable


def markdown(headings: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> str:
    """The first `labels` columns are names; the figures after them are set to the right."""
    cells = [[_cell(value) for value in row] for row in [headings, *rows]]
    widths = [max(3, *map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * (width - 1) + ("-" if n < labels else ":") for n, width in enumerate(widths)])
    lines = []
    for row in cells:
        gaps = [" " * (width - cell_len(text)) for width, text in zip(widths, row, strict=True)]
        padded = [text + gaps[n] if n < labels else gaps[n] + text for n, text in enumerate(row)]
        lines.append(f"| {' | '.join(padded)} |")
    return "\n".join(lines)


def _cell(value: object) -> str:
    return printable(" ".join(f"{value}".split())).replace("|", "\\|")
