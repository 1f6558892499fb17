"""A coach's preflop charts, read from their own file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from handlab.analysis.filters.values import choice, squeezed
from handlab.coaching import outline
from handlab.coaching.outline import Conditions, FileSection, at
from handlab.files import AnyPath
from handlab.games.ranges import Combo, Range, hand_class, parse_range
from handlab.model.problem import HandlabError

FIRST_IN = "first in"
# What each spot faces, and its other spellings.
FACED = {
    "limp": ("limper", "limpers", "limps"),
    "open": ("raise",),
    "open and call": ("raise and call", "open and caller", "open and callers"),
    "3-bet": ("3bet",),
    "4-bet": ("4bet",),
}
# A chart says whether to raise, not how much, so these all add to the same range.
_ACTIONS = {
    **dict.fromkeys(("raise", "open", "3-bet", "4-bet", "5-bet", "all-in", "shove"), "raise"),
    **dict.fromkeys(("call", "limp"), "call"),
}
_SPELLINGS = {each: name for name, others in FACED.items() for each in (name, *others)}
_HEADING = re.compile(
    r"(?P<seats>.+?) (?:first[ -]in|open|rfi|vs\.? (?:(?P<from>.+?) )??"
    rf"(?:(?P<faced>{'|'.join(_SPELLINGS)})(?P<shove> all-in)?|(?P<open_shove>all-in)))",
    re.IGNORECASE,
)
_HEADINGS = "[BTN first in], [BB vs CO/BTN open], [CO vs 3-bet] or [BB vs all-in]"
_CONDITIONS = ("game", "limit", "kind", "dealt_in", "effective_stack")
_GAMES = ("holdem", "short_deck")
# Thirds that are written as 0.34, 0.33 and 0.34 still make a whole.
_ROUNDING = 0.011


@dataclass(frozen=True)
class Chart:
    name: str
    line: int
    positions: list[str]
    # `FIRST_IN`, or a key of `FACED`.
    spot: str
    # The raise that is faced is an all-in, or as good as one.
    all_in: bool
    # Where that raise came from. Empty for any seat.
    raisers: list[str]
    conditions: Conditions
    raises: Range
    calls: Range

    def mix(self, cards: Combo) -> dict[str, float]:
        """How often to take each action. To fold stands for checking too, where that is free."""
        raises, calls = self.raises.get(cards, 0.0), self.calls.get(cards, 0.0)
        rest = 1 - raises - calls
        return {"raise": raises, "call": calls, "fold": rest if rest > _ROUNDING else 0.0}


def read_charts(path: AnyPath) -> list[Chart]:
    charts: list[Chart] = []
    sections = outline.read_sections(path)
    for section in sections:
        name = _name(section, sections)
        ranges = _ranges(path, section)
        with at(path, section.line):
            chart = _chart(name, section, ranges)
            for earlier in charts:
                if _covers(earlier, chart):
                    raise HandlabError(
                        f"[{earlier.name}] on line {earlier.line} already covers [{name}];"
                        " the first chart that fits is used, so put the narrower one first"
                    )
        charts.append(chart)
    return charts


def find_chart(charts: Sequence[Chart], heading: str) -> Chart:
    """By its heading, or enough of the start to tell it from the others."""
    by_name = {chart.name: chart for chart in charts}
    begun = [name for name in by_name if squeezed(name).startswith(squeezed(heading.strip("[]")))]
    return by_name[begun[0] if len(begun) == 1 else choice("chart", heading.strip("[]"), by_name)]


def _name(section: FileSection, sections: Sequence[FileSection]) -> str:
    """Its heading, with as much of its `for:` line as tells it from others of that heading."""
    rivals = [each for each in sections if each.heading == section.heading and each is not section]
    words = [section.heading]
    for word in section.scope:
        if any(word not in each.scope for each in rivals):
            words.append(word)
            rivals = [each for each in rivals if word in each.scope]
    return ", ".join(words)


def _chart(name: str, section: FileSection, ranges: dict[str, Range]) -> Chart:
    heading, *words = section.heading.split(",")
    if not (match := _HEADING.fullmatch(heading.strip())):
        raise HandlabError(f"[{heading}] names no spot; write it like {_HEADINGS}")
    conditions = outline.for_a_game(section.inherited | outline.conditions(words))
    if conditions.keys() - set(_CONDITIONS) or conditions["game"] not in _GAMES:
        raise HandlabError(
            "a chart is for hold'em or short deck, and its conditions are the depth, the players,"
            " the limit and cash or tournament"
        )
    faced = "open" if match["open_shove"] else _SPELLINGS.get((match["faced"] or "").lower())
    all_in = bool(match["shove"] or match["open_shove"])
    if faced == "limp" and (match["from"] or all_in):
        raise HandlabError("a chart against limpers holds for any of them; write it [BB vs limp]")
    seats, raisers = (outline.positions(match[each] or "") for each in ("seats", "from"))
    spot = faced or FIRST_IN
    return Chart(
        name,
        section.line,
        seats,
        spot,
        all_in,
        raisers,
        conditions,
        ranges["raise"],
        ranges["call"],
    )


def _ranges(path: AnyPath, section: FileSection) -> dict[str, Range]:
    ranges = {"raise": Range(), "call": Range()}
    totals: dict[Combo, float] = defaultdict(float)
    for entry in section.entries:
        with at(path, entry.line):
            if entry.name.lower() in ("fold", "check"):
                raise HandlabError("leave this line out: whatever is not raised or called folds")
            chosen = ranges[_ACTIONS[choice("action", entry.name, _ACTIONS)]]
        text = ""
        for line, more in entry.lines.items():
            # Read afresh with each line, so that a slip is reported on its own.
            text = f"{text} {more}".strip()
            with at(path, line):
                hands = parse_range(text) if text or line == max(entry.lines) else Range()
        for cards, weight in hands.items():
            chosen[cards] = chosen.get(cards, 0) + weight
            totals[cards] += weight
            if totals[cards] > 1 + _ROUNDING:
                name = hand_class(cards)
                raise HandlabError(
                    f"{path}:{entry.line}: {name} is played {totals[cards]:.0%} of the time;"
                    f" give it weights that add up to 1 at most, such as {name}:0.5 on each line"
                )
    return ranges


def _covers(earlier: Chart, later: Chart) -> bool:
    return (
        (earlier.spot, earlier.all_in) == (later.spot, later.all_in)
        and set(later.positions) <= set(earlier.positions)
        and (not earlier.raisers or set() < set(later.raisers) <= set(earlier.raisers))
        and earlier.conditions.items() <= later.conditions.items()
    )
