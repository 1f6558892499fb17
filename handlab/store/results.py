"""The derived table of what each hand and each summary says about its tournament.

Rows are facts as one text gives them. `analysis.tournaments` puts them together.
"""

import pyarrow as pa

from handlab.store.arrow_columns import AMOUNT, TIME
from handlab.store.tables import COUNT, FLAG, TEXT, Column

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
    Column("prize_part", AMOUNT, "The part of it that goes to the prize pool."),
    Column("bounty_part", AMOUNT, "The part that goes on the player's head."),
    Column("fee", AMOUNT, "The part that the room keeps."),
    Column("entrants", COUNT, "When the text was written."),
    Column("prize_pool", AMOUNT, "When the text was written."),
    Column("knockout", FLAG, "The text shows that there are bounties.", True),
    Column("entry", TEXT, "Tells entries apart where each has a summary of its own."),
    Column("re_entries", COUNT, "As a summary counts them."),
    Column("rebuys", COUNT, "Re-buys and add-ons."),
    Column("rebuy_cost", AMOUNT, "What they cost together."),
    Column("bounties", AMOUNT, "Won by the hero. Missing if the text tells of none."),
    Column("bounties_in_prize", FLAG, "`prize` is the sum of the prize and the bounties.", True),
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
