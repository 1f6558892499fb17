"""Findings and spots, in a player's words."""

from collections.abc import Collection

from handlab.analysis.filters.values import listed
from handlab.analysis.stats.catalog import Stat
from handlab.coaching.outline import Conditions
from handlab.games.catalog import GAMES
from handlab.text import spelling

# What `handlab leaks` looks at unless told otherwise. All are decisions, not results, and none is
# just another turned round, as calling a 3-bet is of folding to one.
HABITS = {
    "vpip": "puts money in preflop",
    "pfr": "raises preflop",
    "rfi": "raises first in",
    "open_limp": "limps first in",
    "isolate": "raises over limpers",
    "cold_call": "cold-calls a raise",
    "three_bet": "3-bets",
    "squeeze": "squeezes",
    "fold_to_steal": "folds to a steal",
    "fold_to_three_bet": "folds to a 3-bet",
    "four_bet": "4-bets",
    "fold_to_four_bet": "folds to a 4-bet",
    "cbet_flop": "c-bets the flop",
    "cbet_turn": "c-bets the turn",
    "cbet_river": "c-bets the river",
    "delayed_cbet": "makes a delayed c-bet",
    "fold_to_cbet_flop": "folds to a flop c-bet",
    "fold_to_bet_turn": "folds to a turn bet",
    "fold_to_bet_river": "folds to a river bet",
    "check_raise_flop": "check-raises the flop",
    "donk_flop": "leads into the raiser on the flop",
    "float_flop": "bets the flop when the raiser checks",
    "probe_turn": "probes the turn",
}
_SWITCHES = {
    "in_position": ("out of position", "in position"),
    "multiway": ("heads-up", "multiway"),
}
_DOING = {"call": "calling", "bet": "betting into", "raise": "raising"}
_PLAYS = {
    ("bet", "nothing"): "betting",
    ("call", "nothing"): "limping first in",
    ("call", "limp"): "limping behind",
    ("raise", "nothing"): "raising first in",
    ("raise", "limp"): "raising over limpers",
    ("raise", "raise"): "3-betting",
    ("raise", "3-bet"): "4-betting",
}
_NARROWER = {
    "position": "from {}",
    "facing_size": "against {} percent of the pot",
    "strength": "with {} hands",
}
_PATTERNS = {"effective_stack": "{} bb", "dealt_in": "{} players", "pot_type": "{} pots"}


def spell_spot(spot: Conditions, without: Collection[str] = ()) -> str:
    """Such as "BTN, 40+ bb, NL Omaha, cash"."""
    words = []
    for name, value in spot.items():
        text = "/".join(map(str, listed(value)))
        if name in without or name in ("game", "limit", "kind"):
            continue
        if name in _SWITCHES:
            words.append(_SWITCHES[name][bool(value)])
        elif name in ("position", "stakes"):
            words.append(text)
        else:
            words.append(_PATTERNS.get(name, name.replace("_", " ") + " {}").format(text))
    if "game" not in without:
        words.append(f"{spot.get('limit', '')} {GAMES[str(spot['game'])].name}".strip())
    if "kind" not in without:
        words.append(spelling.KINDS[str(spot["kind"])])
    return ", ".join(words)


def does(stat: Stat, rate: float) -> str:
    """What follows the player's name. `rate` is in percent."""
    if stat.id in HABITS:
        return f"{HABITS[stat.id]} {percent(rate)} of the time"
    return f"has {percent(rate)} for {stat.label}"


def spell_play(play: Conditions) -> str:
    """Such as "calling a bet on the river with air hands", from filters on a decision."""
    action, faced, street = (str(play[name]) for name in ("action", "facing", "street"))
    words = [_PLAYS.get((action, faced)) or f"{_DOING[action]} a {faced}"]
    on = "" if street.startswith("pre") else "on " if street.endswith(" street") else "on the "
    words.append(on + street)
    for name, pattern in _NARROWER.items():
        if name in play:
            words.append(pattern.format(" or ".join(map(str, listed(play[name])))))
    return " ".join(words)


def percent(value: float) -> str:
    return f"{points(value)}%"


def points(value: float) -> str:
    """Whole, unless small."""
    return f"{value:z.{1 if 0 < abs(value) < 9.95 else 0}f}"
