"""Amounts, cards and sentences as the replayer's HTML.

They are made here and cached, not in the template, since a report draws a thousand hands: this
halves the time that each takes.
"""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from handlab.display.hand.frames import Line
from handlab.display.hand.hindsight import Faces
from handlab.display.hand.narration import Phrase
from handlab.display.page import macro
from handlab.model.money import Money, spell
from handlab.text import spelling

_cached = lru_cache(maxsize=4096)


class Unit(NamedTuple):
    currency: str
    # 0 in a game that has none.
    big_blind: Money


@_cached
def amount(money: Money, unit: Unit) -> Markup:
    """It carries its spelling in big blinds, which the script swaps in."""
    blinds = f' value="{spelling.big_blinds(money / unit.big_blind)}"' if unit.big_blind else ""
    return Markup(f"<data{blinds}>{escape(spell(money, unit.currency))}</data>")


@_cached
def faces(held: Faces) -> Markup:
    looks = [" up" * face.up + " secret" * face.secret + " killed" * face.killed for face in held]
    cards = "".join(_card(face.card, look) for face, look in zip(held, looks, strict=True))
    return Markup(f'<span class="cards">{cards}</span>')


@_cached
def phrase(parts: Phrase, unit: Unit) -> Markup:
    def written(part: str | Money | tuple[str, ...]) -> str:
        if isinstance(part, tuple):
            return f'<span class="cards">{"".join(map(_card, part))}</span>'
        return escape(part) if isinstance(part, str) else amount(part, unit)

    return Markup(" ".join(written(part) for part in parts if part not in ("", ())))


@_cached
def sentence(line: Line, unit: Unit) -> Markup:
    who = f"<bdi>{escape(line.player)}</bdi> " if line.player else ""
    secret = f' <span class="secret">{phrase(line.secret, unit)}</span>' if line.secret else ""
    return Markup(f"{who}{phrase(line.phrase, unit)}{secret}")


def marked(look: str, content: str) -> Markup:
    """In an element of this class. The content is escaped unless it is `Markup`."""
    return Markup(f'<span class="{escape(look)}">{escape(content)}</span>')


@_cached
def _card(card: str, look: str = "") -> Markup:
    return macro("parts.html", "card")(card, look)
