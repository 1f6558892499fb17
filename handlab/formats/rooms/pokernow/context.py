"""What the rest of a PokerNow download adds to one hand. The store keeps it, as JSON."""

import json
from dataclasses import dataclass, field

from handlab.model.money import Money


@dataclass
class Context:
    """Stores hold what earlier releases wrote, so a field is never renamed and has a default."""

    # The blinds in force, for when a post is short or missing.
    blinds: tuple[Money, Money] = (0, 0)
    # The ids of those who may have downloaded the file, whose cards it shows.
    viewers: list[str] = field(default_factory=list)
    # Each id that is later changed, to the last one.
    ids: dict[str, str] = field(default_factory=dict)
    # The other names under which a player appears, by id.
    names: dict[str, list[str]] = field(default_factory=dict)
    # The tournament's id; empty in a cash game.
    tournament: str = ""
    # A CSV log's heading row.
    columns: str = "entry,at,order"
    # Those who are said to join only after this hand. Logs from 2020 may list them in it.
    waiting: list[str] = field(default_factory=list)
    # The game's id, where the file itself gives it.
    game: str = ""
    # In a tournament that was played to the end: its entries, and who goes out in this hand.
    entrants: int | None = None
    places: dict[str, int] = field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> "Context":
        return cls(**json.loads(text or "{}"))

    def __str__(self) -> str:
        optional = ("waiting", "game", "entrants", "places")
        return json.dumps({k: v for k, v in vars(self).items() if v or k not in optional})
