"""The fast scanner reads a hand just as plain Lark does."""

import re

import pytest

from handlab.files import sources
from handlab.formats.registry import formats, read
from handlab.model.source import Source
from tests.corpus import CORPUS, needs_corpus
from tests.rooms.every_room.test_scenarios import written
from tests.rooms.profiles import profiles


def grammar_of(format):
    return getattr(getattr(formats()[format].read, "__self__", None), "grammar", None)


line_rooms = [p for p in profiles() if grammar_of(p.format) and not formats()[p.format].split]


class Recorder:
    """Notes each line's terminal and fields."""

    def __init__(self, seats):
        self.seats, self.lines, self.line = seats, [], 0


def recorder_for(parser):
    def noting(name):
        return lambda self, **fields: self.lines.append((name, fields))

    methods = {
        f"on_{t.name.lower()}": noting(t.name)
        for t in parser.terminals
        if t.name not in parser.ignore_tokens
    }
    return type("Recorder", (Recorder,), methods)


def assert_both_agree(grammar, parser, recorder, source):
    listener = recorder({seat.name for seat in read(source).seats})
    grammar.read(source.text, source.line, listener)
    lines = [line.strip() + "\n" for line in source.text.split("\n") if line.strip()]
    tokens = parser.parse("".join(lines)).scan_values(lambda value: True)
    patterns = {terminal.name: terminal.pattern for terminal in grammar.terminals}
    found = [(t.type, re.fullmatch(patterns[t.type], t[:-1])) for t in tokens]
    assert listener.lines == [(name, line.groupdict()) for name, line in found]


@pytest.mark.parametrize("room", line_rooms, ids=lambda room: room.format)
def test_scanner_and_lark_agree_on_each_rooms_hand(room):
    grammar = grammar_of(room.format)
    parser = grammar.lark()
    assert_both_agree(grammar, parser, recorder_for(parser), Source(room.format, written(room, 1)))


@needs_corpus
@pytest.mark.parametrize(
    "folder", [f"{room}/oddities" for room in ("pokerstars", "ggpoker", "fulltilt", "888poker")]
)
@pytest.mark.slow
def test_scanner_and_lark_agree_on_real_hands(folder):
    format = folder.partition("/")[0]
    grammar = grammar_of(format)
    parser = grammar.lark()
    recorder = recorder_for(parser)
    hands = [s for s in sources([CORPUS / folder]) if isinstance(s, Source) and s.format == format]
    sound = [source for source in hands[::3] if not read(source).fault]
    assert len(sound) > 50
    for source in sound:
        assert_both_agree(grammar, parser, recorder, source)
