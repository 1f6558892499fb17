"""Commands that handlab prints for the user to paste, quoted for this system's shells.

Windows has two. Double quotes suit both, except that PowerShell expands `$` within them. Such a
word gets PowerShell's single quotes, which cmd hands on to handlab and `unquoted` takes off.
"""

import re
import shlex
import sys
from collections.abc import Iterable

_NEEDS_NO_QUOTES = re.compile(r"[\w+=:./\\-]+")
_EXPANDS_IN_POWERSHELL = re.compile('[$`"“”„]')
_SPECIAL_TO_CMD = re.compile(r'[\s&|<>^"]')
_SINGLE_QUOTES = re.compile("['‘’‚‛]")


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, words))


def _for_windows(word: str) -> str:
    if _NEEDS_NO_QUOTES.fullmatch(word):
        return word
    if not _EXPANDS_IN_POWERSHELL.search(word):
        return _double_quoted(word)
    if _SPECIAL_TO_CMD.search(word):
        word = _double_quoted(word)
    return "'" + _SINGLE_QUOTES.sub(r"\g<0>\g<0>", word) + "'"


def _double_quoted(word: str) -> str:
    # A backslash before a quote would escape it.
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", word) + '"'


def unquoted(argument: str) -> str:
    """An argument without the quotes of `command_line` that a Windows shell left on it."""
    if sys.platform == "win32" and _EXPANDS_IN_POWERSHELL.search(argument):
        for quote in "'\"":
            if len(argument) > 2 and argument[0] == argument[-1] == quote:
                return argument[1:-1].replace(quote * 2, quote)
    return argument
