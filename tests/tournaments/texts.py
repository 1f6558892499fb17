"""Invented summaries and tournament hands."""

LIST = """\
  1: Bo (Chile), still playing
  2: Cy (x) (Peru), still playing
  3: Ann (Norway),
"""


def stars(
    price="$4.50/$0.50 USD",
    pool="$13.50 USD",
    players=3,
    standings=LIST,
    personal="You finished in 3rd place.",
    terms="",
    id=77,
    game="No Limit Hold'em",
):
    return f"""\
PokerStars Tournament #{id}, {game}
Buy-In: {price}
{players} players
Total Prize Pool: {pool}
{terms}Tournament started 2024/03/09 20:15:00 CET [2024/03/09 14:15:00 ET]

{standings}
{personal}
"""


def gg(price="$5+$0.8+$4.2", won="$7.5", made=""):
    return f"""\
Tournament #88, Bounty Night, $10, Hold'em No Limit
Buy-in: {price}
1,018 Players
Total Prize Pool: $9,365.6
Tournament started 2024/04/01 20:15:02
4th : Hero, {won}
You finished the tournament in 4th place.
You {made}received a total of {won}.
"""


def winamax(
    price="0.80€ + 1€ + 0.20€",
    terms="Mode : ttType : knockout",
    played="19min 34s",
    place="22th",
    won="",
):
    return f"""\
Winamax Poker - Tournament summary : Owl (late)(99) - Late Registration
Player : Ann
Buy-In : {price}
Registered players : 702
{terms}
Prizepool : 1242€
Tournament started 2024/05/08 19:00:00 UTC
You played {played}
You finished in {place} place
""" + (won and f"You won {won}\n")


def all_in(number, ann_wins, ending="", price="$4+$0.50+$0.50", bounty=", $0.50 bounty"):
    """Ann and Bo get 500 chips each all-in before the flop, aces against kings. Aces hold."""
    ann, bo, winner = ("As Ah", "Ks Kh", "Ann") if ann_wins else ("Ks Kh", "As Ah", "Bo")

    def result(name):
        return "won (1000) with a pair of Aces" if name == winner else "lost with a pair of Kings"

    return f"""\
PokerStars Hand #{number}: Tournament #77, {price} USD Hold'em No Limit - Level I (10/20) - 2024/03/09 14:{number}:00 ET
Table '77 1' 3-max Seat #1 is the button
Seat 1: Ann (500 in chips{bounty})
Seat 2: Bo (500 in chips{bounty})
Ann: posts small blind 10
Bo: posts big blind 20
*** HOLE CARDS ***
Dealt to Ann [{ann}]
Ann: raises 480 to 500 and is all-in
Bo: calls 480 and is all-in
*** FLOP *** [2c 7d 9c]
*** TURN *** [2c 7d 9c] [3d]
*** RIVER *** [2c 7d 9c 3d] [Jd]
*** SHOW DOWN ***
Bo: shows [{bo}] (a pair)
Ann: shows [{ann}] (a pair)
{winner} collected 1000 from pot
{ending}
*** SUMMARY ***
Total pot 1000 | Rake 0
Board [2c 7d 9c 3d Jd]
Seat 1: Ann (button) (small blind) showed [{ann}] and {result("Ann")}
Seat 2: Bo (big blind) showed [{bo}] and {result("Bo")}
"""
