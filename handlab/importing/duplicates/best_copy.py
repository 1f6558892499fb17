"""Chooses among the texts of one hand, by what they hold and never by which came first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handlab.formats.registry import read
from handlab.importing import batch
from handlab.importing.duplicates import corrections
from handlab.importing.duplicates.accounts import Account, disagreement, two_heroes
from handlab.importing.duplicates.copies import Contest
from handlab.importing.rows.record_rows import Text
from handlab.store.parts import Tables
from handlab.text.shell import command_line


def decide(contests: Sequence[Contest], owner: str, derive: bool) -> Tables:
    """Drop each copy whose row is not as it should be, and return the rows that replace them."""
    texts = [text for contest in contests for text in _decide(contest, owner)]
    return batch.tables(texts, owner, derive)


def _decide(contest: Contest, owner: str) -> Iterator[Text]:
    accounts = []
    for copy in contest.copies:
        source = replace(copy.source, heroes=contest.options.heroes, tz=contest.options.tz)
        accounts.append(Account(copy, source, batch.replayed(source, read(source)), owner))
    _mark_corrected(accounts, contest.key)
    used = _best([each for each in accounts if not each.source.corrected_by])

    for account in accounts:
        copy, in_use = account.copy, account is used
        if used and not in_use and copy.bare == used.copy.bare:
            # The same text, from a file that told less about it.
            copy.dropped = True
            continue
        conflict = None if in_use or not used else _conflict(account, used, contest.key)
        unchanged = (copy.hand_key, copy.source, copy.in_use) == (
            contest.key,
            account.source,
            in_use,
        )
        if not unchanged or (not in_use and copy.problem_message != conflict):
            copy.dropped = True
            yield Text(contest.key, account.source, account.result, in_use, conflict)


def _best(accounts: Sequence[Account]) -> Account | None:
    if not accounts:
        return None
    # The last two only break ties, in a way that no order of imports changes.
    best = max(accounts, key=lambda each: (each.merit, len(each.source.context), each.gist))
    # Of those that give the same figures, the one in use stays in use.
    equals = [each for each in accounts if (each.merit, each.gist) == (best.merit, best.gist)]
    return max(equals, key=lambda each: each.copy.in_use)


def _mark_corrected(accounts: Sequence[Account], key: str) -> None:
    typed = [each for each in accounts if each.copy.is_typed and not each.source.corrected_by]
    if not typed:
        return
    latest = max(
        reversed(typed),
        key=lambda each: (
            each.copy.counted,
            corrections.last_saved(each.source),
            each.copy.present,
        ),
    )
    for each in typed:
        if each.gist != latest.gist and corrections.corrects(latest.copy, each.copy):
            each.source = replace(each.source, corrected_by=key)


def _conflict(spare: Account, used: Account, key: str) -> str | None:
    if spare.source.corrected_by:
        return None
    hand = spare.copy.hand_id or key
    also = f"hand {hand} is also at {used.source.file}:{used.source.line}, and that copy is in use"
    if how := two_heroes(spare, used):
        return f"{also}; {how}. To say which is you, import either again with --hero NAME"
    if how := disagreement(spare, used):
        remove = command_line(["handlab", "remove", spare.owner, "--hand", key])
        return f"{also}; {how}. Take out the wrong copy with `{remove} --file PATH`"
    return None
