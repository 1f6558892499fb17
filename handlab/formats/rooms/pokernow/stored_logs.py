"""Brings the contexts of stored PokerNow hands up to date, when a store is rebuilt."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC
from itertools import groupby

from handlab.formats.format import Piece
from handlab.formats.rooms.pokernow.context import Context
from handlab.formats.rooms.pokernow.freezeouts import tournament_id, with_tournament
from handlab.formats.rooms.pokernow.hands import PokerNow
from handlab.model.source import Source


def with_tournaments(sources: Iterable[Source]) -> Iterator[Source]:
    """The same sources, of any format. Those of one log must come together, oldest first.

    Release 0.1 took a freezeout for cash, and a rounded `order` for a tournament's id.
    """
    for file, run in groupby(sources, lambda each: each.format == "pokernow" and each.file):
        if not file:
            yield from run
            continue
        log = list(run)
        pieces = [Piece(each.line, each.text, each.context) for each in log]
        id = Context.read(log[0].context).tournament
        if id and not id.isdecimal() and (time := PokerNow.read(log[0]).time):
            id = tournament_id(time.replace(tzinfo=UTC))
            contexts = (replace(Context.read(each.context), tournament=id) for each in pieces)
            pieces = [p._replace(context=str(c)) for p, c in zip(pieces, contexts, strict=True)]
        for source, piece in zip(log, with_tournament(pieces, PokerNow.read), strict=True):
            yield replace(source, context=piece.context)
