"""`handlab tournaments` and `handlab icm`."""

import re
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, Styles, say, show, write
from handlab.model.problem import HandlabError

_LATEST = 15
_LISTED = (
    "time",
    "site",
    "tournament_id",
    "currency",
    "cost",
    "place",
    "entrants",
    "winnings",
    "net",
)
_DEPTH_STATS = ("vpip", "pfr", "rfi", "three_bet", "steal")
_STYLES: Styles = {
    **dict.fromkeys(("roi", "bb100", "ev_bb100"), "+z,.1f"),
    **dict.fromkeys(("itm", "chip_share", "prize_share", *_DEPTH_STATS), ".1f"),
    **dict.fromkeys(("chips_each", "ev_chips_each"), "+z,.0f"),
    "net": "+z,.2f",
    "stack": ",.12g",
    "time": "%Y-%m-%d",
}


@app.command()
@with_filters
def tournaments(
    totals: Annotated[
        bool, typer.Option("--totals", help="Only the totals: ROI, ITM, chip EV.")
    ] = False,
    by: Annotated[
        list[str] | None,
        typer.Option(
            "--by",
            metavar="FIELD",
            help="Totals for each site, name, buy_in, knockout, place, year, month or date.",
        ),
    ] = None,
    depth: Annotated[bool, typer.Option("--depth", help="Your play by stack depth.")] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Tournament results: each one's cost and finish, with ROI, ITM, bounties and chip EV.

    A table shows the latest tournaments and then the totals. CSV and JSON list every tournament.
    """
    from handlab.analysis.query.selection import Selection
    from handlab.analysis.tournaments import returns as analysis
    from handlab.store.store import Store

    if depth and (totals or by):
        raise HandlabError("--depth is a table of its own; leave out --totals and --by")
    opened = Store(store)
    opened.require()
    selection = Selection(opened).where(**filters)
    if depth:
        table = selection.where(kind="tournament").stats(*_DEPTH_STATS, by="effective_stack")
        shown = ["effective_stack", "hands", "bb100", "ev_bb100", *_DEPTH_STATS]
        shown[:0] = ["owner"] if "owner" in table else []
        show(table[shown] if format == Format.TABLE else table, format, styles=_STYLES)
        say("\n".join(table.attrs["notes"]))
        return
    table = analysis.tournaments(selection.query)
    sums = analysis.totals(table, by)
    notes = list(table.attrs["notes"])
    if format != Format.TABLE:
        show(sums if totals or by else table, format)
    elif len(table):
        owners = ["owner"] if table["owner"].nunique() > 1 else []
        if not totals and not by:
            show(table[[*owners, *_LISTED]].tail(_LATEST), format, styles=_STYLES)
            write("")
            if len(table) > _LATEST:
                notes.append(f"These are the latest {_LATEST}; --format csv lists them all.")
        sums = sums if owners else sums.drop(columns="owner")
        show(sums, format, styles=_STYLES, keep=list(sums.columns).index("tournaments"))
    say("\n".join(notes))


@app.command()
def icm(
    stacks: Annotated[
        list[str],
        typer.Argument(metavar="STACK...", help="Each player's chips: `5000`, or `Mia=5000`."),
    ],
    payouts: Annotated[
        list[str],
        typer.Option(
            "--payouts",
            metavar="PRIZES",
            help="The prizes still to be paid, from first place down: `50,30,20`.",
        ),
    ],
    format: FormatOption = Format.TABLE,
) -> None:
    """What each stack is worth in prize money, by the Independent Chip Model.

    For example: `handlab icm 5000 3000 2000 --payouts 50,30,20`
    """
    from handlab.strategy.icm import icm

    chips: dict[str, float] = {}
    for text in stacks:
        name, _, amounts = text.rpartition("=")
        for amount in _numbers(amounts):
            player = name or str(len(chips) + 1)
            if player in chips:
                raise HandlabError(f"two stacks are called {player!r}")
            chips[player] = amount
    prizes = [amount for text in payouts for amount in _numbers(text)]
    show(icm(chips, prizes), format, styles=_STYLES)


def _numbers(text: str) -> list[float]:
    """Commas part the numbers, so "1,000" is refused: it may be meant as one or as two."""
    words = text.replace(",", " ").split()
    if not words or not all(
        re.fullmatch(r"(?:0|[1-9]\d{0,17})(?:\.\d{1,9})?", each) for each in words
    ):
        raise HandlabError(f"{text!r} is not a list of numbers; write them like 1500,900,600")
    return [float(each) for each in words]
