"""Small invented hands, and what becomes of a file that holds them."""

from handlab.files import sources_in
from handlab.formats.registry import read
from handlab.model.problem import Problem
from handlab.rules.replay import replay


def stars(number=1001, name="Ann", symbol="$"):
    return f"""\
PokerStars Hand #{number}:  Hold'em No Limit ($1/$2) - 2024/03/09 20:15:02 ET
Table 'Lyra' 6-max Seat #1 is the button
Seat 1: {name} ($200 in chips)
Seat 2: Bo ($200 in chips)
{name}: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Dealt to {name} [As Kd]
{name}: raises $4 to $6
Bo: folds
Uncalled bet ($4) returned to {name}
{name} collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
Seat 1: {name} (button) (small blind) collected ($4)
Seat 2: Bo (big blind) folded before Flop
""".replace("$", symbol)


GG = """\
Poker Hand #RC2002: Hold'em No Limit ($1/$2) - 2024/03/09 20:16:00
Table 'Rush7' 6-max Seat #1 is the button
Seat 1: Hero ($200 in chips)
Seat 2: 9f3c ($200 in chips)
Hero: posts small blind $1
9f3c: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [7s 2d]
Dealt to 9f3c
Hero: folds
Uncalled bet ($1) returned to 9f3c
*** SHOWDOWN ***
9f3c collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0 | Jackpot $0 | Bingo $0
Seat 1: Hero (small blind) folded before Flop
Seat 2: 9f3c (big blind) collected ($2)
"""


def told(found):
    """Each hand as (line, verdict), and each problem as (line, kind)."""
    return [
        (each.line, each.kind if isinstance(each, Problem) else replay(read(each)).verdict)
        for each in found
    ]


def outcome(content):
    return told(sources_in(content))


def texts(content):
    return [each if isinstance(each, Problem) else each.text for each in sources_in(content)]
