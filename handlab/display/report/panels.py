"""A panel that another module adds to a chapter of the report. `chapters.py` lists their makers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from handlab.display.charts.pictures import Picture
from handlab.display.tables import Headline, Table


@dataclass
class Panel:
    """Drawn in the order of its fields. All text is plain, and is escaped for the page."""

    title: str
    headlines: Sequence[Headline] = ()
    picture: Picture | None = None
    # By the name of its tab. A single table gets no tab.
    tables: Mapping[str, Table] = field(default_factory=dict)
    notes: Sequence[str] = ()
    # The hands that a row opens, by the row's flags: each `hand_key`, the most telling first,
    # with the `step` of the decision at which the replayer should stand, or None.
    hands: Mapping[str, Mapping[str, int | None]] = field(default_factory=dict)
    # What the replayer shows at some decisions, by `hand_key` and `step`.
    asides: Mapping[str, Mapping[int, Markup]] = field(default_factory=dict)
