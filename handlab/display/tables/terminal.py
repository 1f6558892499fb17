"""A table as plain text. One that is too wide is cut into blocks, so that no column is lost."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import rich.table
from rich.box import Box
from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.text import Text

from handlab.display.tables.model import Cell, Table
from handlab.text import spelling
from handlab.text.escaping import printable

_GAP = 2
# Prose wraps down to this many characters before it moves to a block of its own.
_NARROWEST_PROSE = 28
_RULE_UNDER_HEADINGS = Box("    \n    \n ── \n    \n    \n    \n    \n    \n")
# A figure that is copied from a terminal must paste as a number.
_KEYBOARD_SIGNS = str.maketrans({spelling.MINUS: "-", spelling.MISSING: "-"})


class _TextColumn(NamedTuple):
    # The heading first.
    texts: list[str]
    is_figures: bool

    @property
    def widest(self) -> int:
        return max(map(cell_len, self.texts))

    @property
    def narrowest(self) -> int:
        """The least width to which the column wraps without breaking a word."""
        if self.is_figures or self.widest <= _NARROWEST_PROSE:
            return self.widest
        words = (word for text in self.texts for word in text.split(" "))
        return max(_NARROWEST_PROSE, *map(cell_len, words))


_Block = list[tuple[_TextColumn, int]]


def as_text(table: Table, width: int) -> str:
    """The table in lines of at most `width`, with its title and without its note."""
    drawn = "\n\n".join(map(_draw, _blocks(list(_columns(table)), table.keys, width)))
    return f"{printable(table.title)}\n{drawn}" if table.title else drawn


def _columns(table: Table) -> Iterator[_TextColumn]:
    rows = [*table.rows, *filter(None, [table.total])]
    for index, column in enumerate(table.columns):
        cells, is_figures = [row.cells[index] for row in rows], column.look in ("", "roomy")
        texts = [_cell_text(cell, is_figures) for cell in cells]
        yield _TextColumn([_one_line(column.heading), *texts], is_figures)
        if column.beside and any(cell.under for cell in cells):
            texts = [_cell_text(Cell(cell.under), is_figures) for cell in cells]
            yield _TextColumn([column.beside, *texts], is_figures)


def _cell_text(cell: Cell, is_figure: bool) -> str:
    text = " ".join(filter(None, [cell.text, *map("".join, cell.cards)]))
    if is_figure or text == spelling.MISSING:
        text = text.translate(_KEYBOARD_SIGNS)
    return _one_line(f"({text})" if "few" in cell.look.split() else text)


def _one_line(text: str) -> str:
    return printable(text).replace("\t", " ")


def _blocks(columns: list[_TextColumn], keys: int, width: int) -> list[_Block]:
    """Each column with its width, in blocks that all begin with the first `keys` columns."""

    def room() -> int:
        return width - sum(taken + _GAP for _, taken in blocks[-1])

    repeated = [(column, column.widest) for column in columns[:keys]]
    blocks = [repeated.copy()]
    for column in columns[keys:]:
        if column.narrowest > room() and len(blocks[-1]) > keys:
            blocks.append(repeated.copy())
        blocks[-1].append((column, min(column.widest, max(room(), column.narrowest))))
    return blocks


def _draw(block: _Block) -> str:
    drawn = rich.table.Table(
        box=_RULE_UNDER_HEADINGS, show_edge=False, pad_edge=False, padding=(0, _GAP - 1, 0, 0)
    )
    for column, width in block:
        justify: JustifyMethod = "right" if column.is_figures else "left"
        # As `Text`, a player's name is never taken for Rich's markup.
        drawn.add_column(Text(column.texts[0]), justify=justify, max_width=width, overflow="fold")
    for texts in zip(*(column.texts[1:] for column, _ in block), strict=True):
        drawn.add_row(*map(Text, texts))
    page = io.StringIO()
    Console(
        file=page,
        width=sum(width + _GAP for _, width in block),
        height=len(block[0][0].texts),
        color_system=None,
        force_jupyter=False,
        legacy_windows=False,
    ).print(drawn)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())
