"""However a sample of any format is kept, it gives the clean file's results."""

import re

import pytest

from handlab.files import sources_in
from handlab.files.headers import find_starts
from handlab.formats.registry import formats, read
from handlab.model.hand import Hand
from handlab.model.problem import Problem
from handlab.rules.replay import replay
from tests.files.test_fuzz import samples

KEEPINGS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no final line end": str.rstrip,
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: re.sub(r"(?m)^", "    ", text),
    "spaces at line ends": lambda text: text.replace("\n", " \n"),
    "between banners": lambda text: f"***** # 1 *****\n{text}\n\n----------\n",
    "in a letter": lambda text: (
        f"Dear coach,\n\nmy hands:\n\n{text}\n\nWhat do you think?\n\nAnn\n"
    ),
    "pasted from a chat": lambda text: f"Look:\n```\n{text}```\nWhat do you think?\n",
    "quoted in a reply": lambda text: (
        "Ann wrote:\n" + re.sub(r"(?m)^", "> ", text) + "\n\nWell played.\n"
    ),
}


def results(content):
    return [
        each.message if isinstance(each, Problem) else result(read(each))
        for each in sources_in(content)
    ]


def result(found):
    if not isinstance(found, Hand):
        return found.tournament, found.finishes, found.fault and found.fault.verdict
    outcome = replay(found)
    return (
        found.hand_id,
        found.time,
        outcome.verdict,
        [(each.name, each.net) for each in outcome.players],
    )


def sample(id):
    text = min(samples()[id], key=len)
    first = next(find_starts(text, 0, len(text)))
    return text[first.at :].rstrip() + "\n"


@pytest.mark.parametrize("keeping", KEEPINGS)
@pytest.mark.parametrize("id", formats())
def test_a_sample_reads_the_same(id, keeping):
    kept = results(KEEPINGS[keeping](sample(id)))
    if (id, keeping) == ("handlab", "in a letter"):
        # A typed hand may have empty lines, so a letter cannot be told from a mistyped last line.
        assert [verdict for _, _, verdict, _ in kept] == ["unreadable"]
    else:
        assert kept == results(sample(id))


@pytest.mark.parametrize("between", ["", "\n\n"])
@pytest.mark.parametrize("id", formats())
@pytest.mark.slow
def test_any_other_format_may_follow_in_the_same_file(id, between):
    for other in formats():
        assert results(sample(id) + between + sample(other)) == results(sample(id)) + results(
            sample(other)
        ), other


@pytest.mark.parametrize("id", [id for id, format in formats().items() if not format.split])
def test_a_hand_that_lost_its_top_is_reported_and_spoils_no_other(id):
    (clean,) = results(sample(id))
    remains = sample(id)[formats()[id].start().match(sample(id)).end() :]
    first, problem, last = results(f"{sample(id)}\n\n{remains}\n\n{sample(id)}")
    assert first == last == clean
    assert "part of a hand" in problem


@pytest.mark.parametrize("id", [id for id, f in formats().items() if not (f.split or f.summary)])
def test_a_line_with_a_player_and_an_amount_below_a_hand_is_never_dropped(id):
    (source,) = sources_in(sample(id))
    for seat in read(source).seats:
        line = f"{seat.name} receives cashback $5"
        _, problem = results(f"{sample(id)}\n\n{line}\n")
        assert problem.endswith(line)
