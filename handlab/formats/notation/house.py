"""House rules as phrases."""

from dataclasses import fields, replace
from typing import Any

from handlab.formats.notation import words
from handlab.model.house import HouseRules

# Typed hands need not say that an uncalled bet goes back.
STANDARD = HouseRules(uncalled=("silent",))
# These tell how a room prints its money. The writer gives true amounts, so it needs none.
BOOKKEEPING = ("uncalled", "walk_returns_whole_blind", "max_rake_percent")

_COUNT, _MONEY = object(), object()
# The phrase, the field that it sets, and the value. Where the field is a tuple, phrases add up.
PHRASES: dict[str, tuple[str, Any]] = {
    "raises allowed over all-ins": ("raise_over_all_ins", True),
    "absent all-ins are folded": ("folds_absent_all_ins", True),
    "fees fall unevenly": ("fees_fall_unevenly", True),
    "straddle keeps the minimum raise": ("straddle_sets_minimum", False),
    "short all-in reopens": ("short_all_in_reopens", True),
    "minimum raise over the last full bet": ("raise_over_last_full_bet", True),
    "antes outside the pot limit": ("antes_count_for_pot_limit", False),
    "short blinds count in full": ("short_blinds_count_in_full", True),
    "no cap": ("max_bets", None),
    "cap at _ bets": ("max_bets", _COUNT),
    "no cap heads-up": ("uncapped_heads_up", "always"),
    "no cap heads-up on the river": ("uncapped_heads_up", "river"),
    "half a bet counts as a bet": ("short_raise", "half_bet"),
    "raise a whole bet over an all-in": ("short_raise", "whole_bet"),
    "half a bet rounds up": ("short_raise", "rounds_up"),
    "raise to the next multiple": ("short_raise", "next_multiple"),
    "big bet from round _": ("big_bet_round", _COUNT),
    "open pair allows the big bet": ("open_pair_big_bet", True),
    "no big bet on an open pair": ("open_pair_big_bet", False),
    "showing ties by seat": ("showing_ties", "seat"),
    "showing ties by suit": ("showing_ties", "suit"),
    "no bring-in": ("bring_in", False),
    "roll your own": ("roll_your_own", True),
    "face-up fee _": ("face_up_fee", _MONEY),
    "trips beat a straight": ("trips_beat_straight", True),
    "draw three or four with an ace": ("draw_three_or_four_with_ace", True),
    "kill in hands only": ("kill_in_hands_only", True),
}
# A switch with no phrase of its own goes by the name of its field.
PHRASES |= {
    ("not " if each.default else "") + each.name.replace("_", " "): (each.name, not each.default)
    for each in fields(HouseRules)
    if isinstance(each.default, bool) and each.name not in (*dict(PHRASES.values()), *BOOKKEEPING)
}
_BY_KEY = {words.key(phrase): rule for phrase, rule in PHRASES.items()}
_FIXED_LIMIT_ONLY = ("max_bets", "uncapped_heads_up", "short_raise", "big_bet_round")
_STUD_ONLY = ("open_pair_big_bet", "showing_ties", "bring_in")


def read_rules(text: str) -> HouseRules:
    changes: dict[str, Any] = {}
    for item in words.items(text):
        key, values = words.phrase(item)
        if key not in _BY_KEY:
            raise words.unknown(item, "a house rule", PHRASES)
        field, value = _BY_KEY[key]
        if value is _COUNT or value is _MONEY:
            value = (words.count if value is _COUNT else words.amount)(values[0])
        elif isinstance(getattr(STANDARD, field), tuple):
            value = (*changes.get(field, ()), value)
        changes[field] = value
    return replace(STANDARD, **changes)


def write_rules(house: HouseRules, fixed_limit: bool, stud: bool) -> str:
    """The rules that are not standard, less those that cannot bear on such a game."""
    idle = (() if fixed_limit else _FIXED_LIMIT_ONLY) + (() if stud else _STUD_ONLY)
    phrases = []
    for field in dict.fromkeys(field for field, _ in PHRASES.values()):
        held = getattr(house, field)
        if field not in idle and held != getattr(STANDARD, field):
            each = held if isinstance(held, tuple) else (held,)
            phrases += [_phrase(field, value) for value in each]
    return ", ".join(phrases)


def _phrase(field: str, value: Any) -> str:
    for phrase, (its_field, its_value) in PHRASES.items():
        if its_field != field:
            continue
        if its_value is _COUNT or its_value is _MONEY:
            return phrase.replace("_", str(value) if its_value is _COUNT else words.number(value))
        if its_value == value:
            return phrase
    raise ValueError(f"the notation has no phrase for {field} = {value!r}")
