"""What a stat is, and how one is added."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import cleandoc
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from handlab.games.game import Game
from handlab.model.problem import HandlabError

if TYPE_CHECKING:
    import pandas as pd

Definition: TypeAlias = "Callable[[pd.DataFrame], pd.Series[Any]]"

# Tables mark a stat that rests on fewer chances than this.
FEW_CHANCES = 20
_TAKEN = ("hands", "net", "bb100", "ev_net", "ev_bb100", "owner", "kind", "currency")


@dataclass(frozen=True)
class Stat:
    """`definition` gives True for a hit and False for a miss, in the rows that are chances."""

    id: str
    label: str
    doc: str
    definition: Definition
    # The heading that it stands under.
    group: str = "Your own"
    rows: Literal["actions", "seats"] = "actions"
    # It is not shown the first betting round, which is most of the rows.
    postflop: bool = False
    # A player has at most one chance a hand, which is a hit if any of its rows is.
    once: bool = True
    # Hits for each miss, instead of hits in a hundred chances.
    ratio: bool = False
    needs: Literal["flop", "button"] | None = None
    built_in: bool = False

    def applies(self, game: Game) -> bool:
        if self.needs == "flop":
            return game.family == "flop" and game.streets[1].name == "flop"
        if self.needs == "button":
            return game.family in ("flop", "draw")
        return game.family != "house"


STATS: dict[str, Stat] = {}


def register(definition: Definition, id: str, label: str, doc: str, **options: Any) -> None:
    if id in _TAKEN or (id in STATS and STATS[id].built_in):
        raise HandlabError(f"{id!r} is one of handlab's own names; give your stat another")
    STATS[id] = Stat(id, label, " ".join(cleandoc(doc).split()), definition, **options)


def stat(label: str) -> Callable[[Definition], Definition]:
    """Add a stat of your own, named after its function. No hand needs to be imported again.

    The function gets a DataFrame of the player's decisions. It picks the rows that are chances and
    returns, for each, whether it is a hit:

        @handlab.stat("River overbet")
        def river_overbet(decisions):
            bets = decisions.query("street == 'river' and action == 'bet'")
            return bets.amount > bets.pot
    """
    if not isinstance(label, str):
        raise HandlabError('give the stat a label: @handlab.stat("River overbet")')

    def add(definition: Definition) -> Definition:
        register(definition, definition.__name__, label, definition.__doc__ or "")
        return definition

    return add
