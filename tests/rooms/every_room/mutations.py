"""Changes one line of a hand at a time, as a crash, an editor or a new client might."""

import re
from typing import NamedTuple

_AMOUNT = re.compile(r"(?<![\w#.,/:+-])\d+(?:[.,]\d+)*(?![\w:/-])")
UNKNOWN_LINES = ("Jackpot fee: $5", "{name} receives cashback $5", "{name} pays 5")
UNKNOWN_TAILS = (" and pays a fee of $5", " and pays 5", ", fee $5", " (fee $5)")


class Mutation(NamedTuple):
    kind: str
    # The line as it was; for a new line or tail, as it now is.
    line: str
    text: str


def mutations(text, name, random):
    """Every kind of change to every line. `name` is one of the players."""
    lines = text.rstrip("\n").split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip()]

    def changed(kind, shown, new):
        result = [new.get(at, line) for at, line in enumerate(lines)]
        return Mutation(kind, shown, "".join(f"{each}\n" for each in result if each is not None))

    for at, following in zip(filled, [*filled[1:], None], strict=True):
        line = lines[at].rstrip()
        yield changed("delete", line, {at: None})
        yield changed("repeat", line, {at: f"{line}\n{line}"})
        if following is not None:
            yield changed("swap", line, {at: lines[following], following: line})
        for amount in _AMOUNT.finditer(line):
            digit = random.choice([i for i in range(*amount.span()) if line[i].isdigit()])
            other = random.choice("123456789".replace(line[digit], ""))
            yield changed("amount", line, {at: line[:digit] + other + line[digit + 1 :]})
        unknown = random.choice(UNKNOWN_LINES).format(name=name)
        yield changed("line", unknown, {at: f"{line}\n{unknown}"})
        longer = line + random.choice(UNKNOWN_TAILS)
        yield changed("tail", longer, {at: longer})
