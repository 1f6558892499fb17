import re

import pytest

from handlab.files import limits, sources_in
from handlab.files.splitting import split
from tests.files.hands import GG, outcome, stars, texts

ONE, TWO = stars(1001), stars(1002)


def test_several_rooms_share_a_file():
    found = list(sources_in(f"{ONE}\n\n{GG}{TWO}"))
    assert [(each.format, each.line, each.text) for each in found] == [
        ("pokerstars", 1, ONE),
        ("ggpoker", 19, GG),
        ("pokerstars", 36, TWO),
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "My hands from Friday\n====\n\n{}\n\n{}",
        "*********** # 1 **************\n{}\n*********** # 2 **************\n{}",
        "{}-----------\n{}=====\n",
        "Subject: PokerStars Hand #1001: look\n\nHi,\n\n{}\nAnd this one, where Bo folds\n\n{}\nThanks,\nAnn\n-- \nSent from my phone",
        "Hand 1: Hold'em, a steal\n\n{}\nHand 2: the same at 1/2\n{}",
        "```\n{}\n{}```\n",
        "look:\n```text\n{}```\nand\n```\n{}```\nwhat now?\n",
        "{}\n{}\nPokerStars Support",
        "Hand 1: {}\nHand 2: {}",
        "\n\n\n{}   \n\t\n{}\n\n\n",
    ],
)
def test_text_around_the_hands_is_left_out(layout):
    assert texts(layout.format(ONE, TWO)) == [ONE, TWO]


@pytest.mark.parametrize("mark", ["> ", ">", "> > ", ">> "])
def test_hands_quoted_in_a_reply(mark):
    quoted = "".join(mark + line for line in f"{ONE}\n{TWO}".splitlines(keepends=True))
    assert texts(f"On Friday, Ann wrote:\n{quoted}Nice fold!\n") == [ONE, TWO]


def test_a_name_that_begins_like_a_quote_is_kept():
    hand = stars(name=">>Ann")
    assert texts(hand) == [hand]
    assert texts(re.sub(r"(?m)^(?=.)", "> ", hand)) == [hand]


def test_double_spaced_and_indented_hands_keep_their_line_numbers():
    text = f"{ONE}\nThe next one:\n\n{TWO}".replace("\n", "\n\n    ")
    assert outcome(text) == [(1, "verified"), (39, "verified")]


@pytest.mark.parametrize("unknown", ["Bo dances\n", "\nBo dances\n"])
@pytest.mark.parametrize("before", ["Bo: folds", "*** SUMMARY", "Total pot", "Seat 2: Bo (big"])
def test_an_unknown_line_inside_a_hand_stays_in_it(before, unknown):
    spoiled = ONE.replace(before, unknown + before)
    assert texts(f"{spoiled}\n{TWO}") == [spoiled, TWO]
    assert outcome(spoiled) == [(1, "unreadable")]


def test_an_unknown_line_that_ends_the_summary_is_the_hands_own():
    assert outcome(f"{ONE}Bo wins the jackpot\n\n{TWO}") == [
        (1, "unreadable"),
        (19, "verified"),
    ]


@pytest.mark.parametrize(
    "remains",
    [
        TWO[1:],
        TWO.partition("\n")[2],
        TWO[TWO.index("Total pot") :],
        TWO[TWO.index("Seat 2: Bo (big") :],
    ],
)
def test_the_remains_of_a_hand_are_reported_and_spoil_no_other(remains):
    assert outcome(f"{ONE}\n{remains}\n{GG}")[:2] == [(1, "verified"), (18, "fragment")]
    assert outcome(f"{remains}\n{GG}")[0] == (1, "fragment")


def test_a_bad_hand_does_not_hide_the_remains_of_the_next():
    bad = ONE.replace("Bo: folds", "Bo dances")
    assert outcome(f"{bad}\n{TWO[1:]}") == [(1, "unreadable"), (18, "fragment")]


def test_after_a_crash_the_next_header_starts_in_mid_line():
    cut = ONE[: ONE.index("to $6")]
    assert outcome(cut + TWO) == [(1, "incomplete"), (9, "verified")]


def test_files_joined_without_a_line_end():
    assert outcome(ONE.rstrip() + GG) == [(1, "verified"), (16, "verified")]


@pytest.mark.parametrize("before", ["Ann: posts", "Bo: folds", "*** SUMMARY"])
@pytest.mark.parametrize(
    "header", [TWO, GG, TWO.replace("Hold'em", "Snap"), "PokerStars Tournament #5, Razz"]
)
def test_chat_that_quotes_a_header_splits_nothing(header, before):
    chat = f'Bo said, "{header.splitlines()[0]}"\n'
    assert outcome(ONE.replace(before, chat * 2 + before)) == [(1, "verified")]


@pytest.mark.slow
def test_a_file_that_is_still_being_written_is_never_passed_in_silence():
    for length in range(1, TWO.index("Seat 2: Bo (big")):
        first, (line, verdict) = outcome(f"{ONE}\n\n{TWO[:length]}")
        assert (first, line) == ((1, "verified"), 19)
        assert verdict in ("incomplete", "fragment"), TWO[:length]


def test_a_cut_off_hand_in_a_letter_is_incomplete():
    cut = ONE[: ONE.index("Bo: folds")]
    assert outcome(f"{cut}\nWhat would you do here?\n\nAnn\n") == [(1, "incomplete")]


@pytest.mark.parametrize("size", [997, 65_536, 70_001])
@pytest.mark.slow
def test_blocks_of_any_size_give_the_same_hands(size):
    text = "".join(f"Hand {n}\n\n{stars(n)}\n{GG[:300]}{GG}\n" for n in range(1000, 1150))
    in_blocks = split((text[at : at + size] for at in range(0, len(text), size)), "<text>")
    assert list(in_blocks) == list(sources_in(text))


def test_a_huge_file_is_read_no_further_than_the_hands_taken():
    taken = 0

    def endless():
        nonlocal taken
        while True:
            taken += 1
            yield (ONE + "\n") * 200

    hands = split(endless(), "endless.txt")
    assert [next(hands).line for _ in range(1000)] == list(range(1, 17_000, 17))
    assert taken <= 8


@pytest.mark.parametrize(
    ("filling", "line", "what"),
    [("x" * (limits.LINE + 1) + "\n", 10, "line"), ('Bo said, "hi"\n' * 250_000, 1, "hand")],
    ids=["line", "hand"],
)
@pytest.mark.slow
def test_past_a_limit_only_that_hand_is_refused(filling, line, what):
    problem, hand = sources_in(ONE.replace("Bo: folds", filling + "Bo: folds") + TWO)
    assert (problem.line, problem.kind) == (line, "too_large")
    assert f"this {what} is over the limit" in problem.message
    assert (hand.text, hand.line) == (TWO, 17 + filling.count("\n"))


@pytest.mark.slow
def test_a_long_letter_is_no_part_of_the_hand_before_it():
    assert texts(ONE + "\n" + "And so on, and so on.\n" * 150_000 + TWO) == [ONE, TWO]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n\0\0", "empty"),
        (bytes(range(256)) * 9, "binary"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1 " + ONE.encode(), "plain text"),
        (b"\x1f\x8b\x08", "unpack"),
        ("Shopping list\neggs\n", "no hand history"),
        ("Hand #12-3 - 2013-05-01 20:00:00\nGame: NL Hold'em\nSite: Seals With Clubs\n", "SwC"),
        ("#4001: Limit Badugi - 30/60\n2021-02-03 20:00:00\nSeat 1: Ann (900)\n", "KingsClub"),
        (
            "Mano n.º 7 de PokerStars\nAsiento 1: Ann (200 $ en fichas)\nAsiento 2: Bo (90 $ en fichas)\n",
            "Spanish",
        ),
        (
            "PokerStars leosztás 7\n1. hely: Ann (200 zseton)\n2. hely: Bo (90 zseton)\nAnn lapjai [As Kd]\n",
            "another language",
        ),
    ],
)
def test_a_file_without_hands_is_named_with_the_reason(content, reason):
    (problem,) = sources_in(content, "odd.txt")
    assert (problem.file, problem.kind) == ("odd.txt", "no_hands")
    assert reason in problem.message


def test_an_english_header_over_a_german_hand_names_the_language():
    problem, hand = sources_in(ONE.replace("Seat", "Platz").replace("Table", "Tisch"))
    assert (problem.kind, hand.format) == ("language", "pokerstars")
    assert "German" in problem.message


def test_a_player_whose_line_reads_as_another_formats_header_splits_nothing():
    hand = stars(name="Hand 1: Omaha")
    assert texts(hand) == [hand]


def test_a_code_fence_may_be_stuck_to_the_hand():
    assert outcome(f"```{ONE.rstrip()}```\n\nWell?\n") == [(1, "verified")]


@pytest.mark.parametrize("line", ["Ann receives cashback $5", "Bo: pays 2", "> Ann, €5 returned"])
def test_a_player_and_an_amount_below_a_hand_are_reported(line):
    found = outcome(f"{ONE}\nWell played.\n{line}\n\n{TWO}")
    assert found == [(1, "verified"), (19, "fragment"), (21, "verified")]


@pytest.mark.parametrize("line", ["Anna owes me $5", "Ann <ann42@example.org>", "I lost $5 to Bo"])
def test_other_talk_of_players_and_amounts_is_a_letter(line):
    assert outcome(f"{ONE}\n{line}\n") == [(1, "verified")]
