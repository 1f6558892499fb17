"""Writes a hand in handlab's own notation."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from handlab.formats.interchange.venues import SIMULATED
from handlab.formats.notation.facts import LIVE, TOURNAMENT_AMOUNTS
from handlab.formats.notation.house import write_rules
from handlab.formats.notation.posts import usual_posts
from handlab.formats.notation.terms import LIMITS, Terms, usual_stakes
from handlab.formats.notation.words import NOBODY, number, quote, quoted
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN, Cards
from handlab.model.events import Event
from handlab.model.hand import Hand, Seat, Stakes
from handlab.model.money import CENT, CHIPS, ONE, PLAY_MONEY, SYMBOLS, UNSTATED, Money
from handlab.model.problem import HandlabError
from handlab.model.tournament import Finish, Tournament
from handlab.rules.outcome import Outcome
from handlab.text.counts import ordinal

_WAGERS = ("fold", "check", "call", "bet", "raise")
_AFTER_THE_POT = ("cash_out", "insurance", "promotion", "bounty", "rebuy")
_CARD_VERBS = {
    "expose": "turns up", "show": "shows", "muck": "mucks", "reveal": "had", "pass": "passes",
    "hit": "takes", "protect": "is protected",
}  # fmt: skip


def write(outcome: Outcome) -> str:
    """A counted hand. Winnings are the true ones, however its room printed them."""
    if not outcome.counted:
        raise HandlabError(f"a hand that is {outcome.verdict} cannot be written in the notation")
    hand = outcome.hand
    terms, posts = _forced_bets(hand)
    lines = [
        _header(hand, terms),
        *_facts(hand),
        *_players(hand),
        *_post_lines(hand, posts),
        *_PlayLines(outcome).lines(),
        *_result(outcome),
    ]
    return "\n".join(lines) + "\n"


def _forced_bets(hand: Hand) -> tuple[Terms, list[Event]]:
    """The terms that make the most posts by themselves, and the posts that are left to write."""
    posts = [event for event in hand.events if event.kind == "post"]
    largest = {
        role: max(((p.amount or 0) + p.dead for p in posts if p.detail == role), default=0)
        for role in ("button_blind", "table_ante", "bomb")
    }
    plain = Terms(GAMES[hand.game], hand.limit, hand.stakes)
    terms = replace(
        plain,
        button_blind=bool(largest["button_blind"]) and not hand.stakes.small_blind,
        big_blind_ante=largest["table_ante"],
        bomb=largest["bomb"],
    )
    extras = [post for post in posts if post.detail in ("straddle", "extra")]
    forced = [post for post in posts if post.detail not in ("straddle", "extra")]
    unknown = {seat.name for seat in hand.seats if seat.stack is None}
    if _as_made(forced) == _as_made(usual_posts(hand, terms, extras)) and not any(
        post.all_in and post.player in unknown for post in posts
    ):
        return terms, extras
    return replace(plain, posts_as_written=bool(usual_posts(hand, plain, posts))), posts


def _as_made(posts: list[Event]) -> list[tuple[str, str, Money, Money]]:
    return sorted([(post.player, post.detail, post.amount or 0, post.dead) for post in posts])


def _header(hand: Hand, terms: Terms) -> str:
    words = "Simulated hand" if hand.simulated else "Hand"
    if label := hand.hand_id if hand.id_scope is None else "":
        plain = len(label) <= 40 and label.isascii() and label.replace("-", "").isalnum()
        words += f" {label if plain else quoted(label)}"
    symbol = SYMBOLS.get(hand.currency, "")
    stakes, phrases = _stakes(hand, terms, symbol)
    if hand.later_limit:
        phrases.append(f"then {LIMITS[hand.later_limit]}")
    currency = {"cash": UNSTATED, "tournament": CHIPS, "play": PLAY_MONEY}[hand.kind]
    if hand.kind == "play":
        phrases.append("play money")
    elif hand.kind == "tournament" and not hand.tournament:
        phrases.append("tournament")
    shown = symbol and hand.kind != "play" and symbol in stakes + "".join(phrases)
    if hand.currency != currency and not shown:
        phrases.append(_in(hand.currency))
    if hand.chip != (CENT if hand.kind == "cash" else ONE):
        phrases.append(f"smallest chip {number(hand.chip)}")
    return ", ".join([f"{words}: {LIMITS[hand.limit]} {hand.game}{stakes}", *phrases])


def _stakes(hand: Hand, terms: Terms, symbol: str) -> tuple[str, list[str]]:
    """The " 1/2" that follows the game, and phrases for whatever that does not say."""

    def pair(low: Money, high: Money) -> str:
        return f"{symbol}{number(low)}/{symbol}{number(high)}"

    stakes, fixed = hand.stakes, hand.limit == "FL"
    blinds, bets = (stakes.small_blind, stakes.big_blind), (stakes.small_bet, stakes.big_bet)
    first = bets if fixed else (0, 0) if terms.button_blind else blinds
    usual = usual_stakes(terms.game, hand.limit, *first) if any(first) else Stakes()
    phrases = []
    if not terms.button_blind and blinds != (usual.small_blind, usual.big_blind):
        phrases.append(f"blinds {pair(*blinds)}" if any(blinds) else "no blinds")
    if not fixed and stakes.big_bet:
        phrases.append(f"bets {pair(*bets)}")
    amounts = {
        "ante": stakes.ante,
        "button blind": stakes.big_blind if terms.button_blind else 0,
        "big-blind ante": terms.big_blind_ante,
        "bring-in": stakes.bring_in,
        "minimum bet": 0 if fixed or stakes.big_bet else stakes.small_bet,
        "cap": stakes.cap,
        "bomb pot": terms.bomb,
    }
    phrases += [f"{word} {symbol}{number(value)}" for word, value in amounts.items() if value]
    if not any(first) and not phrases:
        phrases.append("no blinds")
    if terms.posts_as_written:
        phrases.append("posts as written")
    return f" {pair(*first)}" if any(first) else "", phrases


def _in(currency: str) -> str:
    plain = currency == CHIPS or (currency.isalpha() and currency.isupper() and currency != "CHIPS")
    return f"in {currency if plain else quoted(currency)}"


def _facts(hand: Hand) -> Iterator[str]:
    if hand.site != (SIMULATED if hand.simulated else LIVE):
        yield f"Site: {quote(hand.site)}"
    if hand.hand_id and hand.id_scope is not None:
        within = f", within {quoted(hand.id_scope)}" if hand.id_scope else ""
        yield f"Id: {_id(hand.hand_id)}{within}"
    if hand.time:
        yield f"Time: {hand.time:%Y-%m-%d %H:%M:%S}{'' if hand.time_assumed else ' UTC'}"
    if hand.tournament:
        yield _tournament(hand.tournament)
    table = [
        hand.table and (quote if hand.table.isalpha() else quoted)(hand.table),
        f"{hand.table_size} seats" if hand.table_size is not None else "",
        "fast-fold" if hand.fast else "",
    ]
    if any(table):
        yield f"Table: {', '.join(filter(None, table))}"
    fixed_limit = "FL" in (hand.limit, hand.later_limit)
    if rules := write_rules(hand.house, fixed_limit, GAMES[hand.game].family == "stud"):
        yield f"Rules: {rules}"


def _id(text: str) -> str:
    return text if text.isdigit() else quote(text)


def _tournament(event: Tournament) -> str:
    phrases = [_id(event.id)]
    if event.name is not None:
        phrases.append(f"called {quoted(event.name)}")
    symbol = SYMBOLS.get(event.currency or "", "")
    priced = [
        phrase.replace("_", symbol + number(value))
        for phrase, field in TOURNAMENT_AMOUNTS.items()
        if (value := getattr(event, field)) is not None
    ]
    phrases += priced
    if event.currency and not (symbol and priced):
        phrases.append("play money" if event.currency == PLAY_MONEY else _in(event.currency))
    if event.entrants is not None:
        phrases.append(f"{event.entrants} entrants")
    if event.knockout:
        phrases.append("knockout")
    return f"Tournament: {', '.join(phrases)}"


def _players(hand: Hand) -> Iterator[str]:
    seats = sorted(hand.seats, key=lambda seat: seat.number)
    described = [_seat(seat) for seat in seats]
    if all(seat.number == at and len(described[at - 1]) == 1 for at, seat in enumerate(seats, 1)):
        yield f"Players: {', '.join(each[0] for each in described)}"
    else:
        for seat, phrases in zip(seats, described, strict=True):
            yield f"Seat {seat.number}: {', '.join(phrases)}"
    if hand.button is not None:
        there = [seat.name for seat in seats if seat.number == hand.button]
        yield f"Button: {quote(there[0]) if there else f'seat {hand.button}'}"
    # Without a line, the hero is the one player whose own cards are given as they are dealt.
    dealt_to = set()
    for event in hand.events:
        if event.kind == "street":
            break
        if event.kind == "deal" and event.cards.count(UNKNOWN) < len(event.cards):
            dealt_to.add(event.player)
    hero = hand.hero if any(seat.name == hand.hero for seat in seats) else None
    if hero != (dealt_to.pop() if len(dealt_to) == 1 else None):
        yield f"Hero: {NOBODY if hero is None else quote(hero)}"


def _seat(seat: Seat) -> list[str]:
    phrases = [quote(seat.name) + ("" if seat.stack is None else f" {number(seat.stack)}")]
    if not seat.dealt_in:
        phrases.append("sitting out")
    if seat.bounty is not None:
        phrases.append(f"bounty {number(seat.bounty)}")
    if seat.person != seat.name:
        phrases.append("anonymous" if seat.person is None else f"known as {quoted(seat.person)}")
    return phrases


def _post_lines(hand: Hand, posts: list[Event]) -> Iterator[str]:
    bets: dict[str, Money] = {}
    # Posts that go without saying come first when the hand is read.
    unwritten = [e for e in hand.events if e.kind == "post" and not any(e is p for p in posts)]
    for at, post in enumerate([*unwritten, *posts]):
        live, role = post.amount or 0, post.detail
        if role not in ("ante", "table_ante"):
            bets[post.player] = bets.get(post.player, 0) + live
        if at < len(unwritten):
            continue
        dead = f" and {number(post.dead)} dead" if post.dead else ""
        if role == "straddle":
            text = f"straddles to {number(bets[post.player])}{dead}"
        elif role == "extra":
            text = f"posts {number(live)}{dead}" if live or not dead else f"posts{dead[4:]}"
        elif role == "bomb" and not live:
            text = f"posts bomb {number(post.dead)}"
        else:
            dead = dead or (" and 0 dead" if role == "bomb" else "")
            text = f"posts {role.replace('_', ' ')} {number(live)}{dead}"
        yield f"{quote(post.player)} {text}{_all_in(post.all_in)}"


def _all_in(is_all_in: bool) -> str:
    return " all-in" if is_all_in else ""


def _with(words: str, cards: Cards) -> str:
    return " ".join((words, *cards))


def _for(amount: Money | None, word: str = "for") -> str:
    return "" if amount is None else f" {word} {number(amount)}"


class _PlayLines:
    """The lines between the posts and the result."""

    def __init__(self, outcome: Outcome) -> None:
        self.events = outcome.hand.events
        self.streets = GAMES[outcome.hand.game].streets
        self.index = 0
        self.decisions = outcome.decisions[::-1]
        # What each player is already said to hold, as rooms repeat themselves.
        self.told: defaultdict[str, set[str]] = defaultdict(set)

    def lines(self) -> Iterator[str]:
        for event in self.events:
            kind = event.kind
            if kind in _WAGERS:
                yield f"{quote(event.player)} {self._wager(event)}"
            elif kind == "street":
                self.index += 1
                street = self.streets[min(self.index, len(self.streets) - 1)]
                yield _with(street.name.capitalize(), event.cards)
            elif kind == "board":
                first = self.streets[0].name.capitalize()
                yield _with(f"Board {event.board + 1}:" if event.board else first, event.cards)
            elif kind == "drop":
                yield f"House money: {number(event.amount or 0)}"
            elif text := self._other(event):
                yield f"{quote(event.player)} {text}"

    def _wager(self, event: Event) -> str:
        decision = self.decisions[-1] if self.decisions else None
        if not decision or (decision.line, decision.player.name) != (event.line, event.player):
            # No decision was faced: the player left early, is bust, or had nobody to bet against.
            if event.kind != "fold":
                return "checks"
            return {"early": "folds out of turn", "bust": "busts"}.get(event.detail, "folds")
        self.decisions.pop()
        all_in = _all_in(decision.all_in)
        match decision.action:
            case "call":
                return f"calls {number(decision.amount)}{all_in}"
            case "bet":
                return f"bets {number(decision.to)}{all_in}"
            case "raise":
                return f"raises to {number(decision.to)}{all_in}"
        return f"{decision.action}s"

    def _other(self, event: Event) -> str | None:
        told = self.told[event.player]
        if event.kind == "reveal" and told.issuperset(event.cards):
            return None
        told.update(event.cards, event.up)
        match event.kind:
            case "deal" if event.cards or event.up:
                street = self.streets[min(self.index, len(self.streets) - 1)]
                # One card alone is taken for the up card.
                unseen = (UNKNOWN,) if len(event.cards) == street.down == street.up == 1 else ()
                cards = event.cards + (event.up or unseen)
                return _with("has" if event.cards and not self.index else "gets", cards)
            case "draw" | "discard":
                told.clear()
                if not event.cards:
                    return "stands pat"
                if event.cards.count(UNKNOWN) < len(event.cards):
                    return _with("discards", event.cards)
                return f"{event.kind}s {len(event.cards)}"
            case "bring_in":
                return f"brings in{_for(event.amount)}{_all_in(event.all_in)}"
            case "buy_up":
                return f"buys the last card up{_for(event.amount)}{_all_in(event.all_in)}"
            case "declare":
                return f"declares {event.detail}"
            case kind if kind in _CARD_VERBS:
                return _with(_CARD_VERBS[kind], event.cards + event.up)
        return None


def _result(outcome: Outcome) -> Iterator[str]:
    hand = outcome.hand
    if all(player.net is not None for player in outcome.players):
        for player in outcome.players:
            if player.won:
                yield f"{quote(player.name)} wins {number(player.won)}"
    if outcome.rake:
        yield f"Rake: {number(outcome.rake)}"
    if outcome.fees:
        yield f"Fees: {number(outcome.fees)}"
    seated = {seat.name for seat in hand.seats}
    for event in hand.events:
        if event.kind in _AFTER_THE_POT:
            name = quote(event.player) if event.player in seated else quoted(event.player)
            yield f"{name} {_transfer(event)}"
    for finish in hand.finishes:
        name = quote(finish.player) if finish.player in seated else quoted(finish.player)
        yield f"{name} {_finish(finish)}"


def _transfer(event: Event) -> str:
    amount = event.amount or 0
    match event.kind:
        case "cash_out":
            fee = f", fee {number(event.dead)}" if event.dead else ""
            return f"cashes out {number(amount)}{fee}"
        case "bounty":
            return f"wins a bounty{_for(event.amount, 'of')}"
        case "rebuy":
            return f"rebuys{_for(event.amount)}"
    party = "insurance" if event.kind == "insurance" else "the house"
    if amount >= 0:
        return f"gets {number(amount)} from {party}"
    return f"pays {number(-amount)} {'for' if event.kind == 'insurance' else 'to'} {party}"


def _finish(finish: Finish) -> str:
    place = finish.place
    phrases = ["finishes" if place is None else f"finishes {ordinal(place)}"]
    if finish.prize is not None:
        phrases.append(f"prize {number(finish.prize)}" if finish.prize else "no prize")
    if finish.ticket is not None:
        phrases.append(f"ticket {quoted(finish.ticket)}")
    if finish.ticket_value is not None:
        phrases.append(f"worth {number(finish.ticket_value)}")
    return ", ".join(phrases)
