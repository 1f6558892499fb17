"""Whatever the bytes, each hand gets a verdict and each file an answer, and nothing raises."""

import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from handlab.files import sources, sources_in
from handlab.formats.registry import formats
from handlab.importing.batch import read_batches
from handlab.model.problem import VERDICTS, Problem
from handlab.model.source import Source
from tests.files.test_paths import zipped

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[2] / "sample_histories"
NUMBERS = [
    "0",
    "1",
    "-1",
    "7",
    "0.00001",
    "1,2",
    "1.2.3",
    "1e9",
    "9" * 12,
    "9" * 19,
    "9" * 5000,
    "٣",
    "",
    "nan",
]
WORDS = ["As", "??", "[]", "[", "]", '"', "<", ">", "&", "{", "}", ":", "(", ")", "\\", "\0", "\n", "\r", "null", "true", "€", "\ud800"]  # fmt: skip


def mutated(text, draw):
    """With a few slips such as editors, crashes and converters make."""
    for _ in range(draw.choice((1, 1, 2, 4))):
        lines = text.splitlines(keepends=True) or [""]
        one, other = draw.randrange(len(lines)), draw.randrange(len(lines))
        at = draw.randrange(len(text) + 1)
        match draw.randrange(9):
            case 0:
                del lines[one]
            case 1:
                lines.insert(other, lines[one])
            case 2:
                lines[one], lines[other] = lines[other], lines[one]
            case 3:
                lines = [text[:at]]
            case 4:
                lines = [text[:at], text[at + draw.randint(1, 30) :]]
            case 5:
                lines = [text[:at], draw.choice(WORDS), text[at:]]
            case kind:
                found = list(re.finditer(r"\d[\d.,]*" if kind < 8 else r"\w+", text))
                if found:
                    old = draw.choice(found)
                    new = draw.choice([draw.choice(found)[0], draw.choice(NUMBERS + WORDS)])
                    lines = [text[: old.start()], new, text[old.end() :]]
        text = "".join(lines)
    return text


def take_in(content):
    """All that an import does with a file, but for writing it."""
    found = list(sources_in(content))
    assert found
    assert all(each.message and each.line >= 1 for each in found if isinstance(each, Problem))
    for batch in read_batches([each for each in found if isinstance(each, Source)], "me"):
        for hand in batch["hands"].select(["verdict", "problem"]).to_pylist():
            assert hand["verdict"] in VERDICTS
            assert hand["verdict"] == "verified" or hand["problem"]


def excerpts(path):
    """By format, short texts that each hold a hand. A document is kept from its beginning."""
    texts = defaultdict(list)
    for each in sources(path):
        if isinstance(each, Source) and not formats()[each.format].split:
            texts[each.format].append(each.text)
        elif isinstance(each, Source) and Path(each.file).is_file():
            whole = Path(each.file)
            if whole not in texts["documents"] and whole.stat().st_size < 30_000:
                texts["documents"].append(whole)
                texts[each.format].append(whole.read_text("utf-8", "replace"))
    texts.pop("documents", None)
    return texts


@cache
def samples():
    return excerpts(SAMPLES)


@pytest.mark.parametrize("id", formats())
def test_spoiled_samples_of_every_format(id):
    draw = random.Random(id)
    assert samples()[id], f"sample_histories has no small sample of {id}"
    for _ in range(15):
        take_in("\n\n".join(mutated(draw.choice(samples()[id]), draw) for _ in range(10)))


def test_any_bytes():
    draw = random.Random(1)
    heads = [
        b"",
        b"\xff\xfe",
        b"\xfe\xff",
        b"\xff\xfe\0\0",
        b"PK\3\4",
        b"PokerStars Hand #1",
        b"<?xml",
        b"{",
    ]
    for _ in range(300):
        alphabet = draw.choice([range(256), range(32, 256), b"\n\r >*#=Seat1:"])
        take_in(draw.choice(heads) + bytes(draw.choices(alphabet, k=draw.randrange(2000))))


def test_spoiled_zips():
    draw = random.Random(2)
    text = samples()["ggpoker_summary"][0]
    for _ in range(500):
        packing = draw.choice((0, 8, 12, 14))
        data = bytearray(zipped({"a.txt": text, "b.zip": zipped({"ç": text}, packing)}, packing))
        for _ in range(draw.randint(1, 4)):
            data[draw.randrange(len(data))] = draw.choice((0, 255, draw.randrange(256)))
        take_in(bytes(data))
