"""Home games: the ledger, what each game was played for, and who is who."""

from collections.abc import Sequence

import pandas as pd

from handlab.analysis.filters.values import alternatives
from handlab.analysis.home import joining, ledger, terms
from handlab.analysis.home.book import open_book
from handlab.analysis.home.head_to_head import head_to_head
from handlab.analysis.home.home_games import home_hands
from handlab.analysis.query.selection import Selection
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument, command


class Home(Selection):
    def ledger(
        self, *, by: str | None = None, settle: bool = False, check: bool = False
    ) -> pd.DataFrame:
        """Everyone's result, the host's included, in all or `by` "game", "date", "month" or "year".

        `settle` gives the payments that clear it. `check` sets the hands beside PokerNow's ledgers.
        """
        if check and (settle or by):
            raise HandlabError(f"{argument('check', True)} always goes game by game, and by itself")
        book = open_book(self.query)
        if check:
            return ledger.ledger_check(book)
        return ledger.settlement(book, by) if settle else ledger.ledger(book, by)

    def head_to_head(self) -> pd.DataFrame:
        """What each person won from and lost to each other one. `player` narrows it to one."""
        return head_to_head(open_book(self.query))

    def nights(self) -> pd.DataFrame:
        """A row for each home game, with its winner and what it was played for."""
        return ledger.nights(open_book(self.query))

    def worth(
        self,
        chip: str | float | None = None,
        *,
        buy_in: str | float | None = None,
        prizes: str | Sequence[float] = (),
        forget: bool = False,
    ) -> pd.DataFrame:
        """Say what the chosen home games were played for, and return their `nights`.

        `chip` is "0.05USD", or "20USD/1000" for a thousand. A tournament takes a `buy_in`, and the
        `prizes` as shares of the pool; by default the winner takes all.
        """
        if [chip is not None, buy_in is not None, forget].count(True) != 1 or (
            prizes and not buy_in
        ):
            raise HandlabError(
                f"give a chip's worth, or {argument('buy_in')} with any {argument('prizes')},"
                f" or {argument('forget', True)}"
            )
        given = None
        if chip is not None:
            given = terms.chip_terms(str(chip))
        elif buy_in is not None:
            given = terms.tournament_terms(str(buy_in), alternatives(prizes))
        book = open_book(self.query)
        games = [game for game in book.games if book.at_home]
        if given:
            fitting = [game for game in games if game.is_tournament == bool(given.prizes)]
            # With no cash game among them, the tournaments' chips are meant.
            games = fitting if fitting or given.prizes else games
        if not games:
            what = "tournament" if buy_in else "game"
            raise HandlabError(f"no home {what} is chosen; {command('nights')} lists them")
        names = [game.name for game in games]
        if given:
            first_hands = (game.seats.iloc[0] for game in games)
            terms.save(self.store, given, ((row["owner"], row["hand_key"]) for row in first_hands))
        else:
            hands = book.scope.once(home_hands)
            terms.forget(self.store, hands.index[hands["home_game"].isin(names)])
        return ledger.nights(open_book(self.query.where({"home_game": names})))

    def alias(self, name: str, *who: str, all: bool = False, undo: bool = False) -> pd.DataFrame:
        """Make one person, called `name`, of these screen names or ids, and return `aliases()`.

        With `all`, a screen name stands for everyone who has used it. `undo` parts them again:
        those given, or else all.
        """
        if undo:
            joining.undo(self.query.scope(), name, who)
        else:
            joining.join(self.query.scope(), name, who, all)
        return self.aliases()

    def aliases(self) -> pd.DataFrame:
        """A row for each account that has an alias. Aliases hold for the whole store."""
        return joining.listing(self.query.scope())

    def alias_suggestions(self) -> pd.DataFrame:
        """Pairs of people in home games who may be one. Nothing is joined by this."""
        return joining.suggestions(self.query.scope())
