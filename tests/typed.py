"""For tests whose hands are written in the notation."""

from dataclasses import astuple
from textwrap import dedent

from handlab.files import sources_in
from handlab.formats.notation.writer import write
from handlab.formats.registry import read
from handlab.model.money import ONE
from handlab.model.source import Source
from handlab.rules.replay import replay


def play(text):
    """The outcome of one hand. To keep tests short, `; ` may stand for a line break."""
    return read_one(dedent(text).strip().replace("; ", "\n"))


def read_one(text):
    [source] = sources_in(text)
    assert isinstance(source, Source), source
    return replay(read(source))


def nets(text):
    """What each player wins or loses in a hand that must be verified."""
    outcome = play(text)
    assert outcome.verdict == "verified", outcome.fault
    return {player.name: player.net / ONE for player in outcome.players}


def fault(text, verdict="illegal"):
    """The message for a hand that must get this verdict."""
    outcome = play(text)
    assert outcome.verdict == verdict, outcome.fault
    return outcome.fault.message


def is_legal(text):
    """Whether a hand keeps the rules so far. It need not be over."""
    outcome = play(text)
    assert outcome.verdict in ("verified", "unverified", "incomplete", "illegal"), outcome.fault
    return outcome.verdict != "illegal"


def substance(outcome):
    """All that must be the same when a hand is written out and read again."""
    hand = outcome.hand
    facts = ("site", "hand_id", "time", "game", "limit", "later_limit", "kind", "currency", "chip", "stakes", "table", "table_size", "fast", "simulated", "button", "hero", "tournament", "finishes")  # fmt: skip
    totals = ("verdict", "boards", "kill_cards", "last_street", "bomb_pot", "pot", "rake", "fees", "house_money")  # fmt: skip
    results = ("name", "position", "live", "ante", "dead", "blind", "returned", "folded", "all_in", "down", "up", "starting_cards", "shown", "mucked", "declared", "showdown", "won", "cashout", "net")  # fmt: skip
    return {
        **{name: getattr(hand, name) for name in facts},
        **{name: getattr(outcome, name) for name in totals},
        "id_scope": hand.id_scope if hand.hand_id else None,
        "time_assumed": bool(hand.time) and hand.time_assumed,
        "seats": sorted(map(astuple, hand.seats), key=lambda seat: seat[:2]),
        "players": [{name: getattr(player, name) for name in results} for player in outcome.players],
        "decisions": [(each.player.name, *each[2:]) for each in outcome.decisions],
        "pots": [(pot.amount, pot.fees, {p.name: share for p, share in pot.shares.items()}) for pot in outcome.pots],
        "transfers": [(e.kind, e.player, e.amount, e.dead) for e in hand.events if e.kind in ("cash_out", "insurance", "promotion", "bounty", "rebuy")],
    }  # fmt: skip


def assert_reads_back(outcome):
    text = write(outcome)
    again = read_one(text)
    assert again.counted, f"{again.fault}\n{text}"
    assert substance(again) == substance(outcome), text
