"""Which of a page's hands lie behind each figure, so that `report.js` can open them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from handlab.analysis.filters import groups
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import Rows
from handlab.analysis.records import records
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.stats.chances import Counter
from handlab.display.report.breakdowns import ROW_GROUPS, player_flags, row_flags
from handlab.formats.export.anonymize import Names


class LabelledSeat(NamedTuple):
    """One player's part in one hand. A figure on the pool counts several in a hand."""

    hand_key: str
    # The flags that choose this seat, such as "--position BTN" or "--hit vpip", each with the
    # `step` of the decision that it is about, or None.
    labels: dict[str, int | None]


def labelled_seats(query: Query, keys: Sequence[str], names: Names) -> list[LabelledSeat]:
    """The subject's seats in these hands."""
    chosen = query.where({"hand": list(keys)})
    return [seat for _, seats in chosen.walk() for seat in _labelled(seats, names)]


def as_json(seats: Sequence[LabelledSeat], numbers: Mapping[str, int]) -> dict[str, object]:
    """For the hands that have a number: each seat's hand, and each label's seats and decisions."""
    kept = [seat for seat in seats if seat.hand_key in numbers]
    members: dict[str, list[int]] = defaultdict(list)
    decisions: dict[str, list[int | None]] = defaultdict(list)
    for number, seat in enumerate(kept):
        for label, step in seat.labels.items():
            members[label].append(number)
            decisions[label].append(step)
    return {
        "handOfSeat": [numbers[seat.hand_key] for seat in kept],
        "seats": members,
        "decisions": {label: steps for label, steps in decisions.items() if set(steps) != {None}},
    }


def _labelled(seats: Rows, names: Names) -> list[LabelledSeat]:
    columns = {group: groups.source(group) for group in ROW_GROUPS}
    result = []
    for row in records(seats.frame(["hand_key", "person_key", *columns.values()])):
        labels = [row_flags(group, row[column]) for group, column in columns.items()]
        if row["person_key"]:
            labels.append(player_flags(row["person_key"], names))
        result.append(LabelledSeat(row["hand_key"], dict.fromkeys(filter(None, labels))))
    counter, steps = Counter(seats, list(STATS.values())), seats.actions["step"].tolist()
    for stat in STATS.values():
        for seat, hit, action in zip(*counter.chances(stat), strict=True):
            label = f"--{'hit' if hit else 'missed'} {stat.id}"
            result[seat].labels.setdefault(label, steps[action] if action >= 0 else None)
    return result
