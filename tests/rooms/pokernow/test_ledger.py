"""The ledger download, as a spreadsheet may have saved it."""

import pytest

from handlab.files import sources_in
from handlab.formats.rooms.pokernow.ledger_file import sittings
from handlab.model.money import ONE

HEADING = "player_nickname;player_id;session_start_at;buy_in;net"


@pytest.mark.parametrize("heading", [HEADING, HEADING.replace("_", " ").title()])
@pytest.mark.parametrize(
    ("buy_in", "net"),
    [
        ("20000", "-1500"),
        ("20.000", "-1.500"),
        ("20,000.00", "(1,500.00)"),
        ("20 000", "\u22121 500"),
        ("2.00E+04", "-1.5E+03"),
        ("20000,0", "1500-"),
    ],
)
def test_any_spelling_of_the_headings_and_amounts(heading, buy_in, net):
    [source] = sources_in(f"{heading}\nAnn;a1;2024-03-09T20:00:00.000Z;{buy_in};{net}\n")
    [sitting] = sittings(source)
    assert (sitting.buy_in, sitting.net) == (20000 * ONE, -1500 * ONE)
