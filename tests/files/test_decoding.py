from itertools import permutations

import pytest

from handlab.files import sources_in
from handlab.files.decoding import decode
from handlab.formats.registry import read
from handlab.model.money import CURRENCIES, ONE
from handlab.model.problem import Problem
from handlab.model.source import Source
from handlab.rules.replay import replay
from tests.files.hands import outcome, stars, texts

HAND = stars(name="Zoë", symbol="€")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp1252",
        "iso8859-15",
        "mac-roman",
    ],
)
def test_any_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert texts(HAND.replace("\n", line_end).encode(encoding)) == [HAND]


def test_cyrillic_names_are_not_read_as_accents():
    hand = stars(name="Наташа")
    assert texts(hand.encode("cp1251")) == [hand]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("size", [1, 7, 64])
def test_a_block_may_end_anywhere(encoding, size):
    data = (HAND * 3).replace("\n", "\r\n").encode(encoding)
    blocks = [data[:1001], *(data[at : at + size] for at in range(1001, len(data), size))]
    assert "".join(decode(blocks)) == HAND * 3


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    assert "".join(decode([stars().encode(), HAND.encode(encoding)])) == stars() + HAND


@pytest.mark.parametrize("symbol", "€£¥")
def test_a_file_that_changes_encoding_has_the_right_money_or_a_problem(symbol):
    hand = stars(name="Zoë", symbol=symbol) + "\n"
    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    for first, second in permutations(encodings, 2):
        found = list(sources_in(hand.encode(first) + hand.encode(second)))
        outcomes = [replay(read(each)) for each in found if isinstance(each, Source)]
        counted = [each for each in outcomes if each.counted]
        for each in counted:
            assert each.hand.currency == CURRENCIES[symbol]
            assert sorted(player.net for player in each.players) == [-2 * ONE, 2 * ONE]
        told = [each.message for each in found if isinstance(each, Problem)]
        assert len(counted) == 2 or any("encoding" in each for each in told), (first, second)


def test_eight_bit_text_joined_to_utf_16_is_reported():
    joined = (stars() + "\n\n").encode("utf-16") + stars(1002).encode()
    assert outcome(joined) == [(1, "verified"), (19, "fragment")]


def test_a_stray_last_byte_of_utf_16_is_left_out():
    assert texts(HAND.encode("utf-16") + b"\n") == [HAND]


def test_nul_bytes_and_no_break_spaces_are_tidied():
    untidy = "\0" + HAND.replace("No Limit", "No\xa0Limit") + "\0" * 5000 + "\x1a"
    assert texts(untidy) == [HAND]


def test_a_currency_sign_that_was_encoded_twice_is_restored():
    hand = stars(symbol="€")
    assert texts(hand.encode("utf-8-sig").decode("cp1252")) == [hand]


def test_a_word_processors_punctuation_is_undone_but_a_players_own_is_kept():
    assert texts(HAND.replace("'", "’").replace(" - ", " – ")) == [HAND]
    assert texts(HAND + HAND.replace(" - ", " – ")) == [HAND, HAND]
    hand = stars(name="d’Or – 7")
    assert texts(hand) == [hand]


def test_an_accent_that_stands_apart_from_its_letter_makes_the_same_name():
    assert texts(HAND.replace("ë", "e\u0308")) == [HAND]
