"""Parts a result into the rows whose money may be added up: by owner, kind of game and currency."""

from collections.abc import Iterator, Sequence

from handlab.analysis.filters.names import SPLIT
from handlab.analysis.records import Record
from handlab.model.money import PLAY_MONEY, UNSTATED
from handlab.text import spelling


def sections(
    rows: Sequence[Record], split: Sequence[str] = SPLIT
) -> Iterator[tuple[str, list[Record]]]:
    """Each section's title and rows. A lone one has a title only if its amounts are no money."""
    found: dict[tuple[str, ...], list[Record]] = {}
    for row in rows:
        found.setdefault(tuple(row[name] for name in split), []).append(row)
    if len({row.get("owner") for row in rows}) == 1:
        split = [name for name in split if name != "owner"]
    for section in found.values():
        in_chips = "kind" in split and section[0]["kind"] != "cash"
        yield title(section[0], split) if len(found) > 1 or in_chips else "", section


def title(row: Record, split: Sequence[str]) -> str:
    words = [row["owner"]] if "owner" in split else []
    if "kind" in split:
        words.append(spelling.KINDS[row["kind"]])
    if "currency" in split and not (row["currency"] == PLAY_MONEY and "kind" in split):
        words.append(
            "currency not stated" if row["currency"] in (UNSTATED, None) else row["currency"]
        )
    return ", ".join(words)


def narrowing(row: Record) -> dict[str, object]:
    """The filters that choose a row's section."""
    return {name: row[name] for name in SPLIT if row.get(name) is not None}
