"""The declared schemas of the tables that are derived from hands. They hold facts, never rates."""

from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from handlab.store.arrow_columns import AMOUNT, TIME

TEXT = pa.string()
NAMES = pa.list_(pa.field("element", TEXT))
FLAG = pa.bool_()
COUNT = pa.int32()
FLOAT = pa.float64()


class Column(NamedTuple):
    name: str
    type: pa.DataType
    doc: str
    required: bool = False


_HAND = (
    Column("hand_key", TEXT, "The hand's key in this store.", True),
    Column("hand_id", TEXT, "The room's id, as printed."),
)
_PLAYER = (
    Column("player", TEXT, "The name, as printed.", True),
    Column("player_key", TEXT, "The person: the owner, or site:name. Missing if anonymous."),
    Column("is_hero", FLAG, "This is the owner's seat.", True),
    Column("position", TEXT, "UTG to BB. Missing in games without a button."),
)

COLUMNS: dict[str, tuple[Column, ...]] = {
    "hands": (
        *_HAND,
        Column("owner", TEXT, "Whose files it came from.", True),
        Column("site", TEXT, "The room.", True),
        Column("file", TEXT, "The file that it came from."),
        Column("line", COUNT, "Its first line in that file.", True),
        Column("verdict", TEXT, "What the replay made of it.", True),
        Column("problem", TEXT, "Why it is not verified."),
        Column("problem_line", COUNT, "The line of that problem."),
        Column("time", TIME, "In UTC."),
        Column("time_assumed", FLAG, "Neither the file nor `--tz` gave a time zone.", True),
        Column("game", TEXT, "An id from `handlab games`."),
        Column("limit", TEXT, "NL, PL or FL."),
        Column("kind", TEXT, "cash, tournament or play.", True),
        Column("currency", TEXT, "An ISO code, or chips, play or unstated.", True),
        Column("stakes", TEXT, "The blinds, the bets at fixed limit, or a tournament's buy-in."),
        Column("small_blind", AMOUNT, "Missing where there is none."),
        Column("big_blind", AMOUNT, "Missing where there is none."),
        Column("ante", AMOUNT, "Missing where there is none."),
        Column("bb", AMOUNT, "The unit of win rates: the big blind, else the limit's small bet."),
        Column("tournament_id", TEXT, "The room's id of the tournament."),
        Column("table", TEXT, "The table's name."),
        Column("table_size", COUNT, "Its number of seats."),
        Column("fast", FLAG, "A fast-fold pool, such as Zoom.", True),
        Column("simulated", FLAG, "Dealt by `handlab simulate`.", True),
        Column("hero", TEXT, "The owner's name in this hand."),
        # The rest is known only of hands that count.
        Column("dealt_in", COUNT, "Players dealt in."),
        Column("flop_players", COUNT, "Players who saw the flop, or the second betting round."),
        Column("preflop_raises", COUNT, "Raises in the first betting round."),
        Column("bomb_pot", FLAG, "There was no first betting round."),
        Column("board", TEXT, 'As in "As Kd 7c"; several boards are parted by " / ".'),
        Column("pots", COUNT, "The main pot and side pots."),
        Column("pot", AMOUNT, "Before rake, without uncalled bets."),
        Column("rake", AMOUNT, "Printed, or else what the awards leave over."),
        Column("fees", AMOUNT, "Jackpot and other drops, beside the rake."),
        Column("house_money", AMOUNT, "What the house added to the pot."),
        Column(
            "derived", TEXT, 'What the file left out and the replay worked out, such as "rake".'
        ),
        Column("all_in_pricing", TEXT, 'At an all-in showdown: "priced", or the reason why not.'),
        Column("all_in_round", COUNT, "The betting round of that all-in, from 0."),
        Column("all_in_error", FLOAT, "The standard error of its equities; 0 where exact."),
    ),
    "seats": (
        *_HAND,
        *_PLAYER,
        Column("account", TEXT, "Who this is at the room, as site:name or site:id, hero or not."),
        Column("seat", COUNT, "The seat's number.", True),
        Column("seats_from_button", COUNT, "0 on the button, 1 in the cutoff."),
        Column("stack", AMOUNT, "Before any post."),
        Column("effective_stack", AMOUNT, "That or, if less, the largest still in at first turn."),
        Column("cards", TEXT, 'As in "As Kd", with "??" for unseen. Missing if none was seen.'),
        Column("starting_cards", TEXT, "The cards of the first betting round."),
        Column("in_position", FLAG, "Last to act on the flop. Missing with no turn there."),
        Column("last_round", COUNT, "The last betting round that they were dealt into.", True),
        Column("all_in", FLAG, "Was all-in.", True),
        Column("showdown", FLAG, "Reached a showdown.", True),
        Column("put_in", AMOUNT, "Posts and bets, less what came back uncalled.", True),
        Column("won", AMOUNT, "Their part of the pots, after rake."),
        Column("share", FLOAT, "The fraction won of the pots that they contested to the end."),
        Column("net", AMOUNT, "The result, with `cashout`. Missing if the winner is unknown."),
        Column("net_bb", FLOAT, "`net` in big blinds."),
        Column("cashout", AMOUNT, "By how much cashing out or insurance changed `net`.", True),
        Column("ev_net", AMOUNT, "The all-in adjusted `net`."),
        Column("all_in_equity", FLOAT, "In a priced all-in, the expected `share`."),
        Column("rake_weighted", FLOAT, "The rake, shared by chips put in.", True),
        Column("rake_dealt", FLOAT, "The rake, shared evenly.", True),
        Column("rake_taken", FLOAT, "The rake, shared by chips won."),
    ),
    "actions": (
        *_HAND,
        *_PLAYER,
        Column("step", COUNT, "The order within the hand, from 0.", True),
        Column("line", COUNT, "Its line in the file.", True),
        Column("betting_round", COUNT, "The betting round, from 0.", True),
        Column("street", TEXT, 'Its name: "preflop", "flop", "third street".', True),
        Column("action", TEXT, "fold, check, call, bet or raise. Posts are not actions.", True),
        Column("amount", AMOUNT, "Chips added.", True),
        Column("to", AMOUNT, "The player's total for the street afterwards.", True),
        Column("all_in", FLAG, "It put the player all-in.", True),
        Column("response", TEXT, "What a bet or raise met: fold (by all), call or raise."),
        # The rest is as it stood before the action.
        Column("pot", AMOUNT, "Before the action, with this street's bets.", True),
        Column("to_call", AMOUNT, "What a call would cost.", True),
        Column("stack", AMOUNT, "Chips behind."),
        Column("effective_stack", AMOUNT, "As much of them as a live opponent can match."),
        Column("invested", AMOUNT, "All that they had put into the hand, posts included.", True),
        Column("blind", AMOUNT, "The live blind, straddle or bring-in that they posted.", True),
        Column("can_raise", FLAG, "A bet or raise was legal.", True),
        Column("players", COUNT, "Players who have not folded, this one included.", True),
        Column("in_position", FLAG, "Acts last after the flop, of those who can still act."),
        Column("raises", COUNT, "Bets and raises so far on this street, not posts.", True),
        Column("callers", COUNT, "Calls since the last of them, or limps before the first.", True),
        Column("checks", COUNT, "Checks so far on this street.", True),
        Column("previous", TEXT, "The player's last action on this street."),
        Column("previous_raises", COUNT, "`raises` at that action."),
        Column("faced_position", TEXT, "The position of the last to bet or raise on this street."),
        Column("faced_size", FLOAT, "Their bet, or raise beyond a call, as a fraction of the pot."),
        Column("faced_over", COUNT, "The calls or checks that they bet or raised over."),
        Column(
            "initiative",
            TEXT,
            "Who last bet or raised on an earlier street: self, faced (the bet now faced is"
            " theirs), acted or behind (on this street), or out (all-in or folded).",
        ),
        Column("initiative_round", COUNT, "The betting round in which they did."),
        Column(
            "barrelling",
            FLAG,
            "They made the last preflop raise, and the only bet of each round since, up to that.",
            True,
        ),
    ),
    "pots": (
        *_HAND,
        Column("number", COUNT, "0 is the main pot, 1 the first side pot.", True),
        Column("amount", AMOUNT, "Before rake and fees.", True),
        Column("fees", AMOUNT, "Its part of the rake and fees.", True),
        Column("contenders", NAMES, "Who could win it.", True),
        Column("winners", NAMES, "Who did. Empty where the cards that decide it are hidden.", True),
    ),
}

SCHEMAS: dict[str, pa.Schema] = {
    name: pa.schema(pa.field(each.name, each.type, nullable=not each.required) for each in columns)
    for name, columns in COLUMNS.items()
}


def check(name: str, table: pa.Table) -> None:
    """Raise ValueError unless `table` is as declared. That would be our bug, not bad input."""
    if not table.schema.equals(SCHEMAS[name]):
        raise ValueError(f"the {name} table does not have its declared schema:\n{table.schema}")
    for column in COLUMNS[name]:
        if column.required and table[column.name].null_count:
            raise ValueError(f"{name}.{column.name} has missing values")


def heroes_first(table: pa.Table) -> pa.Table:
    """The order of the rows in a file."""
    if "is_hero" not in table.column_names:
        return table
    batches = table.to_batches()
    heroes = [_only(batch, batch["is_hero"]) for batch in batches]
    others = [_only(batch, pc.invert(batch["is_hero"])) for batch in batches]
    return pa.Table.from_batches([each for each in heroes + others if len(each)], table.schema)


def _only(rows: pa.RecordBatch, chosen: pa.BooleanArray) -> pa.RecordBatch:
    """`filter` copies even where it keeps every row, which would double a part in memory."""
    return rows if chosen.true_count == len(rows) else rows.filter(chosen)


def row_groups(table: pa.Table) -> list[pa.Table]:
    """Of rows with the `heroes_first`: theirs and the others', so that a reader can skip either."""
    if "is_hero" not in table.column_names:
        return [table]
    heroes = pc.sum(table["is_hero"], min_count=0).as_py()
    return [group for group in (table[:heroes], table[heroes:]) if len(group)] or [table]
