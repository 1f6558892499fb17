"""Whatever a release offered is still there. Never change the record of a release."""

from pathlib import Path

import pytest

from tests.released.surface import surface

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return surface(tmp_path_factory.mktemp("surface"))


@pytest.mark.parametrize(
    "record", sorted(Path(__file__).parent.glob("*.txt")), ids=lambda file: file.stem
)
def test_nothing_that_was_released_is_gone(today, record):
    gone = []
    for line in record.read_text("utf-8").splitlines():
        name, _, words = line.partition(":")
        gone += [f"{name}: {word}" for word in words.split() if word not in today.get(name, ())]
        gone += [name] * (name not in today)
    assert gone == []
