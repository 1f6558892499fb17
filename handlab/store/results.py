"""The derived table of what each hand and each summary says about its tournament.

Rows are facts as one text gives them. `analysis.tournaments` puts them together.
"""

import pyarrow as pa

from handlab.store.arrow_columns import AMOUNT, TIME
from handlab.store.tables import COUNT, FLAG, TEXT, Column

_STANDING = pa.struct([("place", COUNT), ("paid", FLAG), ("prize", AMOUNT)])
_STANDINGS = pa.list_(pa.field("element", _STANDING))

COLUMNS = (
    Column("hand_key", TEXT, "The key of the hand or summary that says this.", True),
    Column("owner", TEXT, "Whose files it came from.", True),
    Column("site", TEXT, "The room.", True),
    Column("tournament_id", TEXT, "The room's id of the tournament.", True),
    Column("summary", FLAG, "It comes from a summary, not from a hand.", True),
    Column("line", COUNT, "The text's first line in its file.", True),
    Column("time", TIME, "Of the hand, or of the tournament's start."),
    Column("name", TEXT, "The tournament's name."),
    Column("currency", TEXT, "Of every amount in this row."),
    Column("buy_in", AMOUNT, "The whole price of one entry."),
    Column("buy_in_from_name", FLAG, "Only the tournament's name gives that price.", True),
    Column("prize_part", AMOUNT, "The part of it that goes to the prize pool."),
    Column("bounty_part", AMOUNT, "The part that goes on the player's head."),
    Column("fee", AMOUNT, "The part that the room keeps."),
    Column("entrants", COUNT, "When the text was written."),
    Column("prize_pool", AMOUNT, "When the text was written."),
    Column("knockout", FLAG, "The text shows that there are bounties.", True),
    Column("format", TEXT, "Such as satellite, where the text says it outright."),
    Column("game", TEXT, "An id from `handlab games`. Missing in the summary of a mix."),
    Column("limit", TEXT, "NL, PL or FL."),
    Column(
        "standings",
        _STANDINGS,
        "On a text's first row: anyone's finishes in the hand, or in a summary the paid ones and"
        " the best unpaid. A ticket's prize is its face value.",
    ),
    Column("entry", TEXT, "Tells entries apart where each has a summary of its own."),
    Column("re_entries", COUNT, "As a summary counts them."),
    Column("rebuys", COUNT, "Re-buys and add-ons."),
    Column("rebuy_cost", AMOUNT, "What they cost together."),
    Column("bounties", AMOUNT, "Won by the hero. Missing if the text tells of none."),
    Column("bounties_in_prize", FLAG, "`prize` is the sum of the prize and the bounties.", True),
    Column("table", TEXT, "The name of the hand's table."),
    Column("table_size", COUNT, "Its number of seats."),
    # These are known only of hands that count.
    Column("dealt_in", COUNT, "Players dealt in."),
    Column("survivors", COUNT, "Those of them with chips after the hand."),
    Column("table_chips", AMOUNT, "Their stacks together, before the hand."),
    Column("level_stacks", FLAG, "They all had the same, as at the start."),
    Column("stack", AMOUNT, "The hero's chips before the hand."),
    Column("stack_after", AMOUNT, "The hero's chips after it."),
    # A text has a row for each finish that it tells of, and one row if it tells of none.
    Column("finish", FLAG, "This row tells how one entry ended.", True),
    Column("player", TEXT, "The name, as printed."),
    Column("is_hero", FLAG, "False in the full list of a summary that names no hero.", True),
    Column("place", COUNT, "From 1."),
    Column("prize", AMOUNT, "Cash. 0 for an unpaid finish."),
    Column("ticket", TEXT, "A prize that is not cash, in the room's words."),
    Column("ticket_value", AMOUNT, "Its face value."),
)
SCHEMAS = {
    "results": pa.schema(pa.field(each.name, each.type, not each.required) for each in COLUMNS)
}
