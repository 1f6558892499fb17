"""The manual's example of a new room works as it is written."""

import re
from pathlib import Path

from handlab.formats.parsing import grammar
from handlab.model.source import Source
from handlab.rules.replay import replay
from tests.rooms.playing import nets

MANUAL = Path(__file__).parents[2] / "docs" / "adding-a-room.md"


def test_the_example_reads_its_hand(tmp_path, monkeypatch):
    blocks = dict(re.findall(r"(?s)```(\w+)\n(.*?)```", MANUAL.read_text("utf-8")))
    (tmp_path / "pieces.lark").write_bytes((grammar.FOLDER / "pieces.lark").read_bytes())
    (tmp_path / "myroom.lark").write_text(blocks["lark"], "utf-8")
    monkeypatch.setattr(grammar, "FOLDER", tmp_path)
    module = {}
    exec(blocks["python"], module)
    [format] = module["FORMATS"]

    assert format.start().match(blocks["text"])
    outcome = replay(format.read(Source(format.id, blocks["text"])))
    assert (outcome.verdict, nets(outcome)) == ("verified", {"Mia": 2, "Bo": -2})
