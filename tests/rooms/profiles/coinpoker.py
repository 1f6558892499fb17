from tests.rooms.profiles import Profile, Spoil, pokerstars

_STARS = f"""\
CoinPoker Hand #<ID>: NLH ($1/$2) 2026/03/09 20:15:02 CET
Table '1204' 6-max Seat #1 is the button
{pokerstars.SEATS}Dealt to <A> [As Ad]
Dealt to <B>
Dealt to <C>
{pokerstars.PLAY}*** SHOWDOWN ***
<A>: shows [As Ad] (One Pair)
<A> collected $28 from pot
<C>: shows [Ks Kd] (One Pair)
*** SUMMARY ***
Total pot $29 | Rake $1
Hand was run once
Board [ 2c 7d Th Js 3h ]
Game ended: 2026/03/09 20:16:11 CET
Seat 1: <A> showed [As Ad] and won ($28) with One Pair
Seat 2: <B> folded before Flop (didn't bet)
Seat 3: <C> showed [Ks Kd] and lost with One Pair
"""


def _in_tether(text):
    return text.replace("$", "₮")


HAND = _in_tether(_STARS)
SPOILS = {
    name: Spoil({_in_tether(a): _in_tether(b) for a, b in spoil.edits.items()}, spoil.blamed)
    for name, spoil in pokerstars.SPOILS.items()
}
PROFILE = Profile(
    "coinpoker",
    HAND,
    SPOILS,
    cut_after="<A>: bets ₮8",
    corpus="coinpoker",
)
