from collections import Counter
from datetime import UTC, datetime

import pytest

from handlab.files import sources, sources_in
from handlab.formats.registry import read
from handlab.model.money import money
from handlab.model.problem import Problem
from handlab.model.tournament import Finish
from tests.corpus import CORPUS, needs_corpus
from tests.tournaments.texts import gg, stars, winamax


def summary(text, **options):
    (source,) = sources_in(text, **options)
    found = read(source)
    assert found.fault is None
    return found


@pytest.mark.parametrize(
    ("text", "currency", "amounts"),
    [
        (stars(), "USD", ("5", "4.5", None, "0.5")),
        (stars("€2.00/€0.50/€0.20 EUR"), "EUR", ("2.7", "2", "0.5", "0.2")),
        (stars("870/130"), "play", ("1000", "870", None, "130")),
        (stars("100 FPP"), "FPP", ("100", None, None, None)),
        (gg(), "USD", ("10", "5", "4.2", "0.8")),
        (gg("$0.125+$0.025"), "USD", ("0.15", "0.125", None, "0.025")),
        (gg("$1,050"), "USD", ("1050", None, None, None)),
        (winamax(), "EUR", ("2", "0.8", "1", "0.2")),
        (winamax("4,50€ + 0,50€", "Type : normal"), "EUR", ("5", "4.5", None, "0.5")),
        # The bounty is hidden in the first part, or left out of the price.
        (stars("$9/$1 USD", "$450 USD", 100), "USD", ("10", None, None, "1")),
        (winamax("4.50€ + 0.50€"), "EUR", ("5", None, None, "0.5")),
        (winamax("2.25€ + 0.50€"), "EUR", (None, "2.25", None, "0.5")),
    ],
    ids=range(12),
)
def test_each_room_orders_the_parts_of_a_price_in_its_own_way(text, currency, amounts):
    event = summary(text).tournament
    assert event.currency == currency
    assert [event.buy_in, event.prize_part, event.bounty_part, event.fee] == [
        each and money(each) for each in amounts
    ]


def test_times_are_in_utc_and_assumed_without_a_zone():
    assert summary(stars()).time == datetime(2024, 3, 9, 19, 15, tzinfo=UTC)
    assert summary(gg()).time_assumed
    in_paris = summary(gg(), tz="Europe/Paris")
    assert (in_paris.time.hour, in_paris.time_assumed) == (18, False)


def test_the_stars_hero_is_whoever_holds_the_place_and_each_entry_is_listed():
    standings = "1: Bo (Chile), $9.00 (66%)\n2: A (b) [2] (Horn (NL)), $4.50 (33.3%)\n3: A (b) (Horn (NL)),\n"
    personal = "You finished in 2nd place.\nYou made 1 re-entries for a total of $5.00."
    found = summary(stars(standings=standings, personal=personal))
    assert found.finishes == [Finish("A (b)", 2, money("4.5")), Finish("A (b)", 3, 0)]
    assert found.re_entries == 1


def test_a_finish_during_late_registration_has_no_place():
    text = stars(personal="You finished the tournament (eliminated at hand #5).")
    assert summary(text, heroes=["Ann"]).finishes == [Finish("Ann", None, 0)]


def test_the_number_of_a_player_who_is_still_in_is_no_place():
    assert summary(stars(personal=""), heroes=["Cy (x)"]).finishes == [Finish("Cy (x)")]


def test_a_summary_sent_by_mail():
    letter = "Dear Ann,\n\nYou finished the tournament in 2nd place. A USD 4.50 award has been credited to your account.\n\nCongratulations!"
    assert summary(stars(standings="", personal=letter)).finishes == [
        Finish("Ann", 2, money("4.5"))
    ]


@pytest.mark.parametrize(
    ("text", "ticket", "value"),
    [
        (stars(standings="3: Ann (Norway), $11 Step 2 Ticket\n"), "$11 Step 2 Ticket", "11"),
        (stars(standings="3: Ann (Norway), 500 FPP\n"), "500 FPP", None),
        (
            stars(
                terms="Target Tournament #9 Buy-In: $10.00/1.00 USD\n",
                standings="3: Ann (Norway),  (qualified for the target tournament)\n",
            ),
            "the target tournament",
            "11",
        ),
        (gg(won="$10 Entry"), "$10 Entry", "10"),
        (winamax(won="Ticket 10€"), "Ticket 10€", "10"),
        (winamax(won="Final 5000€"), "Final 5000€", None),
    ],
    ids=range(6),
)
def test_a_ticket_is_not_cash(text, ticket, value):
    (finish,) = summary(text).finishes
    assert (finish.prize, finish.ticket, finish.ticket_value) == (0, ticket, value and money(value))


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (stars().partition("  3: Ann")[0], "incomplete"),
        (gg().partition(".5\nYou")[0], "incomplete"),
        (winamax(won="18.88€")[:-4], "incomplete"),
        (stars(personal="You finished in 3rd place.\nYou paid a $2 surcharge."), "unreadable"),
        (gg() + "And a hat.\n", "unreadable"),
        (gg().replace("04/01", "14/01"), "unreadable"),
    ],
    ids=range(6),
)
def test_a_spoiled_summary_is_flagged(text, verdict):
    (source,) = sources_in(text)
    assert read(source).fault.verdict == verdict


@needs_corpus
@pytest.mark.slow
def test_every_real_summary_reads():
    found = list(sources(CORPUS / "summaries"))
    # One file is a saved web page.
    assert ["web page" in each.message for each in found if isinstance(each, Problem)] == [True]
    summaries = [each for each in found if not isinstance(each, Problem)]
    assert [each.file for each in summaries if read(each).fault] == []
    assert Counter(each.format for each in summaries) == {
        "pokerstars_summary": 189,
        "winamax_summary": 165,
        "ggpoker_summary": 35,
    }
