import pytest

from handlab.formats.parsing.local_spellings import (
    card_language,
    currency_in,
    local_cards,
    local_money,
)
from handlab.model.money import BadAmount, money
from handlab.model.problem import Fault


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("$1,500", "1500"),
        ("1.500 €", "1500"),
        ("0,55 $", "0.55"),
        ("$ 0.5", "0.5"),
        ("12 345,50 $", "12345.5"),
        ("1.234.567,8", "1234567.8"),
        ("1'250.75", "1250.75"),
    ],
)
def test_amounts_need_no_locale(text, plain):
    assert local_money(text) == money(plain)


@pytest.mark.parametrize("text", ["", "$", "1,500,25", "1.500.25", "12 34", "1,2,3", "٣"])
def test_what_is_no_amount_in_any_locale_is_refused(text):
    with pytest.raises(BadAmount):
        local_money(text)


def test_the_currency_may_stand_on_either_side():
    assert [currency_in(text) for text in ("$1", "1 €", "1")] == ["USD", "EUR", None]


@pytest.mark.parametrize(
    "text",
    [
        "Js 10d Ac",
        "JPik, 10Karo, AKreuz",
        "Kns, Td, Ec",
        "Bs, Td, Ac",
        "Jp, Td, At",
        "\u0412s, 10d, \u0422c",
    ],
)
def test_cards_in_each_language(text):
    assert local_cards(text) == ("Js", "Td", "Ac")


def test_the_rest_of_the_file_tells_hearts_from_clubs():
    assert local_cards("7c", card_language(["7c", "2p"])) == ("7h",)
    assert local_cards("7c", card_language(["7c", "2s"])) == ("7c",)


def test_an_unknown_card_is_named():
    with pytest.raises(Fault, match="Zx is not a card"):
        local_cards("As, Zx")
