"""No terminal may take more than linear time on a long line.

A terminal is matched from the start of its line. Bounded repeats cost a constant, so the time can
only grow faster than the line where one unbounded repeat is retried for each length of another,
or where a repeat can match the same text in several ways.
"""

from re import _compiler, _parser

import pytest
from lark.load_grammar import load_grammar

from handlab.formats.parsing.grammar import FOLDER

REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
TOO_MANY = 99


def insides(operation, value):
    """The alternatives within one item of a parsed pattern."""
    if operation.name in ("SUBPATTERN", "ASSERT", "ASSERT_NOT", *REPEATS):
        return [value[-1]]
    if operation.name == "ATOMIC_GROUP":
        return [value]
    if operation.name == "GROUPREF_EXISTS":
        return [each for each in value[1:] if each]
    return value[1] if operation.name == "BRANCH" else []


def walk(items):
    for item in items:
        yield item
        for inside in insides(*item):
            yield from walk(inside)


def is_delimited(items):
    """Rounds of a repeat are told apart by a fixed length, or by a mark that each has just once."""
    low, high = items.getwidth()
    if low == high:
        return True
    while len(items) == 1 and items[0][0].name == "SUBPATTERN":
        items = items[0][1][-1]
    singles = [
        _compiler.compile(_parser.SubPattern(items.state, [item]))
        for item in walk(items)
        if item[0].name in ("LITERAL", "NOT_LITERAL", "IN", "ANY")
    ]
    marks = [chr(value) for operation, value in items if operation.name == "LITERAL"]
    return any(sum(bool(each.match(mark)) for each in singles) == 1 for mark in marks)


def degree(items, at_end=True):
    """The power of the line's length that bounds the time taken."""
    total = 0
    for index, (operation, value) in enumerate(items, 1):
        last = at_end and index == len(items)
        if operation.name in REPEATS and value[1] > 1:
            _, most, body = value
            if degree(body, False) or (most == _parser.MAXREPEAT and not is_delimited(body)):
                return TOO_MANY
            # A final ".*" cannot fail, so nothing before it is tried again.
            takes_the_rest = last and [each.name for each, _ in body] == ["ANY"]
            total += most == _parser.MAXREPEAT and not takes_the_rest
        else:
            total += max((degree(each, last) for each in insides(operation, value)), default=0)
    return total


@pytest.mark.parametrize(
    "pattern",
    [r".*a.*b", r"(a+)+b", r"(?:a|aa)*b", r"(.+?): \d+x", r"(?:.{1,9},)*x", r"(?:\d+,?){1,5}x"],
)
def test_the_check_finds_slow_patterns(pattern):
    assert degree(_parser.parse(pattern)) > 1


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.lark")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_every_terminal_takes_linear_time(path):
    grammar, _ = load_grammar(path.read_text("utf-8"), str(path), [str(FOLDER)], False)
    terminals, _, _ = grammar.compile([], {name for name, _ in grammar.term_defs})
    assert terminals
    slow = [each.name for each in terminals if degree(_parser.parse(each.pattern.to_regexp())) > 1]
    assert slow == []
