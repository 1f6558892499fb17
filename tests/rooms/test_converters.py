"""The club apps and converters that write PokerStars' format in their own ways."""

import pytest

from tests.rooms.playing import nets, play

CLUB = """\
SupremaPoker Hand #1001:  5 Card Omaha Pot Limit (¥1/¥2 CNY) - 2024/03/09 20:15:02 UTC
Table 'ClubId:7,Table:Elm' 6-max Seat #1 is the button
Seat 1: 101 (¥200 in chips)
Seat 2: 202 (¥200 in chips)
Seat 3: 303 (¥200 in chips)
202: posts small blind ¥1
303: posts big blind ¥2
*** HOLE CARDS ***
Dealt to 101 [As Ad Ks Kd 9c]
101: raises ¥4 to ¥6
202: folds
303: calls ¥4
*** FLOP *** [2c 7d Th] {Rake: ¥0}
303: checks
101: bets ¥8
303: folds
Uncalled bet (¥8) returned to 101
101 collected ¥12 from pot
*** SUMMARY ***
Total pot ¥13 | Rake ¥1
Board [2c 7d Th]
Seat 1: 101 (button) collected (¥12)
Seat 2: 202 (small blind) folded before Flop
Seat 3: 303 (big blind) folded on the Flop
Hand ended at 2024/03/09 20:16:11
"""
CONVERTED = """\
PokerStars Hand #1001: Hold'em No Limit ($1/$2 USD) - 2024/03/09 20:15:02 ET
Table 'PNLogConverter' 10-max Seat #1 is the button
Seat 1: Ann ($200 in chips)
Seat 2: Bo ($200 in chips)
Ann: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Ann: calls $1
Bo: checks
*** FLOP *** [2c 7d Th]
Bo: folds
Ann collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
Board [2c 7d Th]
Seat 1: Ann (button) collected ($4)
Seat 2: Bo (big blind) folded on the Flop
"""


@pytest.mark.parametrize(
    ("app", "site"),
    [
        ("SupremaPoker", "suprema"),
        ("PPPoker", "pppoker"),
        ("X-Poker", "xpoker"),
        ("Elm Club", "elmclub"),
    ],
)
def test_a_club_app_goes_by_its_own_name(app, site):
    outcome = play(CLUB.replace("SupremaPoker", app))
    assert nets(outcome) == {"101": 6, "202": -1, "303": -6}
    hand = outcome.hand
    assert (hand.site, hand.game, hand.currency, hand.hero) == (site, "omaha5", "CNY", "101")


@pytest.mark.parametrize(
    "wording",
    [
        {"Total pot $4 | Rake $0": "Total pot: $4 | Rake 0", "Board [": "Board: ["},
        {
            "Hold'em No Limit": "No Limit Texas Hold'em",
            "PNLogConverter": "Poker Now",
            "in chips": "in Chips",
            "*** [2c": "***  [2c",
            "Board [": "Board [ ",
            "(big blind) folded on the Flop": "folded",
        },
    ],
)
def test_the_wordings_of_the_converters_from_pokernow(wording):
    text = CONVERTED
    for old, new in wording.items():
        text = text.replace(old, new)
    outcome = play(text)
    assert (nets(outcome), outcome.hand.site) == ({"Ann": 2, "Bo": -2}, "pokernow")
