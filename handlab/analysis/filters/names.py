"""The names of the filters and groups, which Python and the command line share.

Nothing heavy is imported here, since `handlab --help` reads it.
"""

from typing import NamedTuple


class Name(NamedTuple):
    section: str
    # What the value looks like in `--help`; for a filter that is on or off, the flag for off.
    value: str
    help: str
    # Given several values, a hand must match all of them. Otherwise any one is enough.
    all_of: bool = False


_WHO, _GAME, _WHEN = "Whose hands", "Which games", "When"
_SEAT, _PLAY, _RESULT = "Seat and cards", "How it was played", "Result and marks"

FILTERS: dict[str, Name] = {
    "owner": Name(_WHO, "NAME", "Whose files. By default, every owner's."),
    "player": Name(_WHO, "NAME", "Study this player instead of the hero."),
    "pool": Name(_WHO, "", "Study everyone but the hero, as one player."),
    "site": Name(_GAME, "ROOM", "The room, such as `PokerStars`."),
    "game": Name(_GAME, "ID", "An id from `handlab games`, such as `holdem`."),
    "limit": Name(_GAME, "LIMIT", "`NL`, `PL` or `FL`."),
    "kind": Name(_GAME, "KIND", "`cash`, `tournament` or `play` (play money)."),
    "currency": Name(_GAME, "CODE", "Such as `USD`, or `chips`."),
    "rate": Name(_GAME, "RATE", "Convert a currency at your rate, such as `EUR=1.08USD`."),
    "stakes": Name(_GAME, "STAKES", "`0.05/0.10`, `NL10`, or a tournament's buy-in."),
    "tournament": Name(_GAME, "ID", "The room's id of a tournament."),
    "table_size": Name(_GAME, "RANGE", "Seats at the table: `6`, `7-9`."),
    "dealt_in": Name(_GAME, "RANGE", "Players dealt in: `2`, `5+`."),
    "since": Name(_WHEN, "DATE", "From this day on: `2026-01-31`, `2026-01`, `today`. In UTC."),
    "until": Name(_WHEN, "DATE", "Up to and including this day, month or year."),
    "date": Name(_WHEN, "DATE", "On this day, or in this month or year."),
    "weekday": Name(_WHEN, "DAY", "Such as `Saturday`."),
    "hour": Name(_WHEN, "RANGE", "The hour of the day in UTC: `18-23`."),
    "session": Name(_WHEN, "N", "A number or range from `handlab sessions`, or `last`."),
    "session_gap": Name(_WHEN, "MINUTES", "The longest break within a session. By default 30."),
    "position": Name(_SEAT, "NAME", "`UTG`, `UTG+1`, `LJ`, `HJ`, `CO`, `BTN`, `SB` or `BB`."),
    "seats_from_button": Name(_SEAT, "RANGE", "`0` is the button, `1` the cutoff."),
    "effective_stack": Name(_SEAT, "RANGE", "In big blinds: `<15`, `20-40`, `100+`."),
    "cards": Name(_SEAT, "RANGE", "Hole cards: `QQ+,AKs`. In Omaha or stud, any two of them."),
    "flop": Name(_SEAT, "TEXTURE", "Saw such a flop: `monotone`, `paired ace-high`.", True),
    "holding": Name(_SEAT, "WORD", "Made hand or draw: `set`, `turn:flush-draw`.", True),
    "pot_type": Name(_PLAY, "TYPE", "`limped`, `single-raised`, `3-bet`, `4-bet`, `walk`, `bomb`."),
    "multiway": Name(_PLAY, "heads-up", "Three or more saw the flop, or exactly two."),
    "in_position": Name(_PLAY, "out-of-position", "Acted last on the flop, or did not."),
    "reached": Name(_PLAY, "STREET", "Was still in on this street, or at the `showdown`."),
    "line": Name(_PLAY, "LINE", "The player's actions: `r/b/xc`, `flop:check-raise`.", True),
    "bet_size": Name(_PLAY, "RANGE", "Bet this % of the pot: `25-40`, `river:100+`.", True),
    "facing_size": Name(_PLAY, "RANGE", "Faced a bet of this % of the pot.", True),
    "hit": Name(_PLAY, "STAT", "Did what a stat counts, such as `three_bet`.", True),
    "missed": Name(_PLAY, "STAT", "Had the chance, and passed it up.", True),
    "chance": Name(_PLAY, "STAT", "Had the chance, taken or not.", True),
    "pot_size": Name(_RESULT, "RANGE", "The final pot in big blinds: `40+`."),
    "outcome": Name(_RESULT, "WORD", "`won`, `lost`, `all-in`, `bad-beat`, `scoop`...", True),
    "verdict": Name(_RESULT, "VERDICT", "Such as `verified` or `illegal`."),
    "hand": Name(_RESULT, "ID", "A `hand_id` or `hand_key`."),
    "tag": Name(_RESULT, "TAG", "You gave the hand this tag.", True),
    "note": Name(_RESULT, "TEXT", "Your note on the hand holds this text.", True),
    "player_tag": Name(_RESULT, "TAG", "Someone with this tag was dealt in.", True),
    "player_note": Name(_RESULT, "TEXT", "Your note on someone dealt in holds this text.", True),
}
SWITCHES = ("pool", "multiway", "in_position")
# Filters that are settled before the cards are dealt. Any other could pick hands by their cards.
BLIND_FILTERS = (
    *("owner", "player", "site", "game", "limit", "kind", "currency", "stakes", "tournament"),
    *("table_size", "dealt_in", "since", "until", "date", "weekday", "hour"),
    *("session", "session_gap", "position", "seats_from_button"),
)

# Money is never added across these groups.
SPLIT = ("owner", "kind", "currency")

# Each group, and the column or field that holds its values.
GROUPS: dict[str, str] = {
    **{name: name for name in ("owner", "site", "game", "limit", "kind", "currency", "stakes")},
    "room": "site",
    "player": "person",
    "tournament": "tournament_id",
    **{name: name for name in ("table_size", "dealt_in", "date", "month", "weekday", "hour")},
    **{name: name for name in ("session", "position", "seats_from_button")},
    "effective_stack": "stack_band",
    "cards": "hand_class",
    "flop": "flop_kind",
    "holding": "made_hand",
    **{name: name for name in ("pot_type", "multiway", "in_position")},
    "reached": "last_street",
    "line": "betting_line",
    "bet_size": "bet_band",
    "facing_size": "facing_band",
    "pot_size": "pot_band",
}


def flags(name: str, value: object) -> list[str]:
    """A filter as the words of a command line."""
    flag = "--" + name.replace("_", "-")
    if name in SWITCHES:
        off = FILTERS[name].value
        return [flag] if value else [f"--{off}"] if off else []
    if isinstance(value, tuple) and len(value) == 2 and not isinstance(value[0], str):
        low, high = value
        value = f"{low}+" if high is None else f"{low or 0}-{high}"
    values = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return [word for each in values for word in (flag, str(each))]
