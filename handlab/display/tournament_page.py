"""One tournament as a page shows it: the stack, the all-ins and the last hand."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
from markupsafe import Markup

from handlab.analysis.time_zone import users_zone
from handlab.analysis.tournaments.story import Story
from handlab.display.hand.replayer import replayer
from handlab.display.hand.view import HandView, find_hand, read_hand
from handlab.display.layouts import tournaments as layouts
from handlab.display.page import render, write_page
from handlab.display.tables import Table
from handlab.files import AnyPath
from handlab.formats.export.anonymize import Anonymizer, Names
from handlab.store.store import Store
from handlab.text.escaping import printable
from handlab.version import version

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_REPLAYED = 60


class TournamentView:
    """One tournament. It draws itself in a notebook."""

    def __init__(self, store: Store, story: Story) -> None:
        self._store = store
        self._story = story

    def __repr__(self) -> str:
        lines = [self._story.result["name"], " · ".join(layouts.about(self._story.result))]
        for each in layouts.story_headlines(self._story):
            remarks = ", ".join(filter(None, each.remarks))
            figure = f"{each.value} {each.unit}".strip()
            lines.append(f"{each.label}: {figure}" + (f" ({remarks})" if remarks else ""))
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        return str(render("cell.html", html=self.html(replayed=0), replays=True, plain=repr(self)))

    @property
    def result(self) -> "pd.Series[Any]":
        """Its row of `Lab.tournaments`."""
        return pd.Series(self._story.result)

    @property
    def hands(self) -> pd.DataFrame:
        """A row for each of the hero's hands, with the stack in big blinds and the stage."""
        return self._noted(self._story.hands)

    @property
    def all_ins(self) -> pd.DataFrame:
        """Those in which the hero went to a showdown with someone all-in."""
        return self._noted(self._story.all_ins)

    @property
    def last_hand(self) -> HandView | None:
        keys = self._story.hands["hand_key"]
        return find_hand(self._store, keys.iloc[-1]) if len(keys) else None

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The stack in big blinds."""
        from handlab.display.charts.stack_graph import plot_stack

        return plot_stack(ax, self._story)

    def save(self, path: AnyPath, *, anonymize: bool = False) -> Path:
        """Write it as one offline page."""
        names = Anonymizer() if anonymize else Names()
        title = names.tournament_name(self._story.result["name"])
        html = self.html(names=names)
        return write_page(path, "tournament_page.html", title=title, html=html, version=version())

    def html(
        self,
        *,
        names: Names | None = None,
        id: str = "tournament",
        label: str = "",
        replayed: int = _MOST_REPLAYED,
        linked: Callable[[Table], Table] | None = None,
    ) -> Markup:
        """Panels for any page that has handlab's styles and scripts. `id` must be unique there.

        `label` goes before the name. The last hand is on show, and a click replays any of the
        last `replayed` all-ins. A served page gives the rows addresses instead, by `linked`.
        """
        # Imported here, since charts bring matplotlib.
        from handlab.display.charts.pictures import wide_picture
        from handlab.display.charts.stack_graph import can_draw, draw_stack

        story, names = self._story, names or Names()
        hands = story.hands
        keys = [*hands["hand_key"].tail(1), *story.all_ins["hand_key"].tail(replayed)]
        sources = self._store.snapshot().sources(keys)
        ids = {key: f"{id}-hand-{number}" for number, key in enumerate(sources, 1)}
        zone = users_zone(self._store)
        replayers = {
            ids[key]: replayer(read_hand(source), names=names, zone=zone)
            for key, source in sources.items()
        }
        # The latest first: a list opens with its first hand on show.
        listed = hands[hands["all_in"] | (hands["number"] == len(hands))].iloc[::-1]
        table = layouts.story_hands(listed, names)
        if replayed:
            rows = zip(table.rows, listed["hand_key"], strict=True)
            table.rows = [row._replace(hand=ids.get(key, "")) for row, key in rows]
        return render(
            "tournament.html",
            heading=label + names.tournament_name(story.result["name"]),
            about=layouts.about(story.result, names),
            lines=list(layouts.story_headlines(story)),
            graph=wide_picture(draw_stack, hands, height=3.6) if can_draw(hands) else None,
            table=linked(table) if linked else table,
            last="bust-out hand" if story.ends_out else "last hand",
            replayers=replayers,
            clickable=bool(replayed or linked),
            notes=story.notes,
        )

    def _noted(self, frame: pd.DataFrame) -> pd.DataFrame:
        noted = frame.copy()
        noted.attrs["notes"] = self._story.notes
        return noted
