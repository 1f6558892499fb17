import random

import pytest

from handlab.files import text_search
from handlab.files.text_search import TextSearch


@pytest.mark.parametrize("length", [0, 3, 4, 5, 2000])
def test_it_finds_what_trying_every_place_does(monkeypatch, length):
    monkeypatch.setattr(text_search, "_STEP", 7)
    sought = [b"a", b"bab", b"abab", b"ababb", b"bbbbb"]
    text = (b"abab" + bytes(random.Random(0).choices(b"ab", k=length)))[:length]
    every = [(each, at) for each in sought for at in range(length) if text.startswith(each, at)]
    found = TextSearch(sought).find_all(text)
    assert sorted((each, at) for each, places in found.items() for at in places) == sorted(every)
