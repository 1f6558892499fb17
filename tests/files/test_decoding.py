import pytest

from handlab.files.decoding import decode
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
@pytest.mark.parametrize("size", [5, 7, 64])
def test_a_block_may_end_anywhere(encoding, size):
    data = HAND.replace("\n", "\r\n").encode(encoding)
    assert "".join(decode(data[at : at + size] for at in range(0, len(data), size))) == HAND


def test_files_of_different_encodings_can_be_joined():
    joined = HAND.encode("cp1252") + HAND.encode("utf-8-sig") + stars().encode("utf-16")
    assert texts(joined) == [HAND, HAND, stars()]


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
