"""Read and replay hands written in a test."""

from textwrap import dedent

from handlab.files import sources, sources_in
from handlab.formats.registry import read
from handlab.model.hand import Hand
from handlab.model.money import ONE
from handlab.model.source import Source
from handlab.rules.replay import replay


def _replayed(items):
    for item in items:
        if isinstance(item, Source) and isinstance(hand := read(item), Hand):
            yield item, replay(hand)


def play_all(text, **options):
    return [outcome for _, outcome in _replayed(sources_in(text, **options))]


def play(text, verdict="verified", **options):
    """The outcome of the one hand in `text`, which must get `verdict`."""
    [outcome] = play_all(dedent(text).strip() + "\n", **options)
    assert outcome.verdict == verdict, outcome.fault
    return outcome


def play_files(*paths):
    """Each hand's source and outcome."""
    return _replayed(sources(paths))


def nets(outcome):
    """Each result that is not zero, in the table's own unit."""
    return {player.name: player.net / ONE for player in outcome.players if player.net}
