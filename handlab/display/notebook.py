"""How every result draws itself in a notebook, once this is imported."""

from functools import partial

import pandas as pd
from markupsafe import Markup

from handlab.analysis.home.head_to_head import RivalTable
from handlab.analysis.home.joining import AliasTable, SuggestionTable
from handlab.analysis.home.ledger import CheckTable, LedgerTable, NightTable, PaymentTable
from handlab.analysis.nash import Equilibrium
from handlab.analysis.query.frames import StatTable
from handlab.analysis.records import Record, records
from handlab.analysis.spots.profits import Spots
from handlab.analysis.spots.red_line import RedLine
from handlab.analysis.spots.shown_ranges import Ranges
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.tournaments.returns import TournamentList
from handlab.analysis.tournaments.totals import TournamentTotals
from handlab.analysis.views.comparison import Comparison
from handlab.coaching.goals import Goals
from handlab.coaching.leaks.findings import Leaks
from handlab.coaching.pushfold.prizes import Formats
from handlab.coaching.pushfold.review import PushFold
from handlab.coaching.pushfold.totals import PushFoldTotals
from handlab.display import tables
from handlab.display.gain_grids import equilibrium_html
from handlab.display.layouts import coaching, comparison, home, leaks, pushfold, spots, tournaments
from handlab.display.page import render
from handlab.display.receipt import receipt_html
from handlab.display.tables import Column, Layout, Table
from handlab.games.ranges import Range
from handlab.importing import Receipt
from handlab.model.drawn import as_html

_PROBLEMS_SHOWN = 20
_ROWS_SHOWN = 60
_TOURNAMENTS_SHOWN = 15
_RESULTS = ("net", "ev_net", "showdown_net", "non_showdown_net", "net_per_hour")
_WIN_RATES = ("bb100", "ev_bb100")


def cell(html: Markup, *, replays: bool = False) -> str:
    """With the styles that it needs, which reach nothing else in the notebook."""
    return str(render("cell.html", html=html, replays=replays))


def result_cell(frame: StatTable, layout: Layout) -> str:
    """A result as the terminal and the pages lay it out, with its notes."""
    blocks = [*(layout(frame) if len(frame) else ()), *frame.attrs.get("notes", ())]
    return cell(render("blocks.html", blocks=blocks))


def _latest_tournaments(rows: pd.DataFrame) -> list[Table | str]:
    more = [f"The latest {_TOURNAMENTS_SHOWN}."] * (len(rows) > _TOURNAMENTS_SHOWN)
    return [*tournaments.listed(rows.tail(_TOURNAMENTS_SHOWN)), *more]


_LAYOUTS: dict[type, Layout] = {
    Comparison: comparison.comparison,
    Spots: spots.spots,
    Ranges: spots.ranges,
    RedLine: spots.red_line,
    Goals: coaching.goals,
    TournamentList: _latest_tournaments,
    TournamentTotals: tournaments.totalled,
    PushFold: pushfold.pushfold,
    PushFoldTotals: pushfold.totals,
    Formats: pushfold.formats,
    LedgerTable: home.ledger,
    PaymentTable: home.payments,
    NightTable: home.nights,
    CheckTable: home.ledger_check,
    RivalTable: home.head_to_head,
    AliasTable: home.aliases,
    SuggestionTable: home.alias_suggestions,
}
for _kind, _layout in _LAYOUTS.items():
    as_html.register(_kind, partial(result_cell, layout=_layout))


@as_html.register
def _leaks(frame: Leaks) -> str:
    found = [*leaks.leaks(frame), *frame.attrs.get("notes", ())]
    compared = [
        block
        for owner, rows in tables.sections(records(frame), ["owner"])
        for block in (*filter(None, [owner]), *leaks.compared(rows))
    ]
    return cell(
        render(
            "leaks.html",
            found=render("blocks.html", blocks=found),
            compared=compared and render("blocks.html", blocks=compared),
        )
    )


@as_html.register
def _equilibrium(frame: Equilibrium) -> str:
    return cell(equilibrium_html(frame))


@as_html.register
def _receipt(receipt: Receipt) -> str:
    return cell(receipt_html(receipt, receipt.problems[:_PROBLEMS_SHOWN]))


@as_html.register
def _range(hands: Range) -> str:
    # Imported here, since the grid brings matplotlib.
    from handlab.display.charts.grid import grid_html

    combos = sum(hands.values())
    grid = grid_html({name: 100 * share for name, share in hands.by_class().items()})
    caption = f"{combos:,.4g} combinations, {combos / 1326:.1%} of all hands"
    return cell(grid + Markup('<p class="quiet">{}</p>').format(caption))


@as_html.register
def _stat_table(frame: StatTable) -> str:
    """Headings stay the columns' own names. Chances and intervals go under their figure."""
    shown = frame.head(_ROWS_SHOWN)
    shown = shown.reset_index(drop=not any(shown.index.names))
    names = [name for name in shown.columns if not _is_folded(name, shown.columns.tolist())]
    notes = list(frame.attrs.get("notes", ()))
    if len(names) < len(shown.columns):
        notes.insert(
            0, "Under a stat are its chances (the _n column); under a win rate, its 95% margin."
        )
    if len(shown) < len(frame):
        notes.insert(0, f"The first {len(shown)} of {len(frame):,} rows.")
    rows = records(shown)
    columns = [_column(name, rows) for name in names]
    return cell(render("table.html", table=tables.table_of(columns, rows, " ".join(notes))))


def _is_folded(name: object, names: list[str]) -> bool:
    stem, _, ending = str(name).rpartition("_")
    if stem in STATS:
        return ending == "n" and stem in names
    return stem in _WIN_RATES and ending in ("low", "high") and {stem, "hands"} <= set(names)


def _column(name: str, rows: list[Record]) -> Column:
    row = rows[0] if rows else {}
    if name in STATS and f"{name}_n" in row:
        return Column(name, lambda row: tables.stat_cell(row, STATS[name]), hint=STATS[name].doc)
    if name in _WIN_RATES and "hands" in row:
        return tables.win_rate(name, name)
    return tables.plain(name, rows, signed=name in _RESULTS)
