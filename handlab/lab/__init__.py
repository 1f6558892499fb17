"""The Python front: a store, and everything that the commands do with one.

Each module here holds the methods of `Lab` for one job.
"""

from handlab.analysis.equity import equity
from handlab.analysis.nash import nash
from handlab.analysis.stats.catalog import stat
from handlab.display import notebook  # noqa: F401 (importing it turns the notebook views on)
from handlab.files import AnyPath
from handlab.games.ranges import parse_range as hand_range
from handlab.importing import check
from handlab.importing.adding import Names, Paths
from handlab.lab.coaching import Coaching
from handlab.lab.home import Home
from handlab.lab.keeping import Keeping
from handlab.lab.not_applying import or_say_why
from handlab.lab.parsed import read
from handlab.lab.periods import Periods
from handlab.lab.reviewing import Reviewing
from handlab.lab.short_stacks import ShortStacks
from handlab.lab.studying import Studying
from handlab.lab.tools import explain, game_rules, simulate
from handlab.lab.tournaments import Tournaments
from handlab.model.problem import HandlabError
from handlab.store.store import Store
from handlab.strategy.icm import icm

__all__ = [
    "HandlabError",
    "Lab",
    "check",
    "equity",
    "explain",
    "game_rules",
    "hand_range",
    "icm",
    "load",
    "nash",
    "open",
    "or_say_why",
    "read",
    "simulate",
    "stat",
]


class Lab(Keeping, Reviewing, Periods, Studying, Tournaments, ShortStacks, Home, Coaching):
    """A store of hands, or those of them that `where` chose. Get one from `open` or `load`."""


def open(store: AnyPath | None = None) -> Lab:
    """The store in this folder, which the first `add` makes. By default, the command line's."""
    return Lab(Store(store))


def load(
    paths: Paths,
    *,
    owner: str = "me",
    hero: Names = (),
    tz: str | None = None,
    jobs: int | None = None,
) -> Lab:
    """Import files, folders and zips into a temporary store, which goes when it is let go of."""
    lab = Lab(Store.temporary())
    lab.add(paths, owner=owner, hero=hero, tz=tz, jobs=jobs)
    return lab
