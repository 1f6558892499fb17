from tests.rooms.profiles import Profile, Spoil

HAND = """\
***** Hand History for Game <ID> *****
$1/$2 USD NL Texas Hold'em - Saturday, March 09, 20:15:02 CET 2024
Table Kitchen (Real Money)
Seat 1 is the button
Total number of players : 3/6
Seat 3: <C> ( $200 USD )
Seat 1: <A> ( $200 USD )
Seat 2: <B> ( $200 USD )
<B> posts small blind [$1 USD].
<C> posts big blind [$2 USD].
** Dealing down cards **
Dealt to <A> [  As Ad ]
<A> raises [$6 USD]
<B> folds
<CHAT>
<C> calls [$4 USD]
** Dealing Flop ** [ 2c, 7d, Th ]
<C> checks
<A> bets [$8 USD]
<C> calls [$8 USD]
** Dealing Turn ** [ Js ]
<C> checks
<A> checks
** Dealing River ** [ 3h ]
<C> checks
<A> checks
<C> shows [ Ks, Kd ]a pair of Kings.
<A> shows [ As, Ad ]a pair of Aces.
<A> wins $28 USD from the main pot with a pair of Aces.
"""

SPOILS = {
    "wrong winner": Spoil({"<A> wins": "<C> wins"}, "<C> wins"),
    "out of turn": Spoil({"<A> raises [$6 USD]\n<B> folds": "<B> folds\n<A> raises [$6 USD]"}, "<B> folds"),
    "card twice": Spoil({"Js": "As"}, "Dealing Turn"),
    "payout too large": Spoil({"$28": "$38"}, "<A> wins"),
    "raise too small": Spoil({"raises [$6": "raises [$3"}, "<A> raises"),
    "missing action": Spoil({"<C> calls [$8 USD]\n": ""}, "Dealing Turn"),
    "unknown line": Spoil({"<A> bets": "<A> juggles"}, "juggles"),
}  # fmt: skip

ROUNDED = "the export rounds large amounts, so that they do not add up"

PROFILE = Profile(
    "partypoker",
    HAND,
    SPOILS,
    cut_after="<A> bets",
    chat="<B>: <A> folds",
    corpus="partypoker",
    at_fault={
        ("double.holdem.txt", 3): ("unsupported", "Double Hold'em is a game that we do not play"),
        ("100-9-202104.anon.txt", 43): ("mismatch", ROUNDED),
        ("50-5-202104.anon.txt", 25): ("illegal", ROUNDED),
        ("bad.math.txt", 25): ("illegal", ROUNDED),
        ("partial.player.names.txt", 14): ("illegal", "the hero was renamed in only some lines"),
    },
    sittings=("partypoker/spins-2025",),
)
