"""Whatever the order of imports, the store uses the copy that verifies and tells most."""

import random
from itertools import permutations

import pytest

import handlab
from handlab import importing
from handlab.formats.export.targets import TARGETS
from handlab.store.store import Store
from tests.store.helpers import (
    SAMPLES,
    add,
    column,
    contents,
    cut,
    figures,
    hand,
    problems,
    watched,
    write,
)


def friends(text):
    return text.replace("Dealt to Mia [As Kd]", "Dealt to Lena [9c 9d]")


def spoiled(text):
    return text.replace("Mia collected $12", "Mia collected $50")


# What may become of a hand's text, from the best to the worst.
COPIES = {
    "good": lambda text: text,
    "poorer": watched,
    "spoiled": spoiled,
    "garbled": lambda text: text.replace("Lena: checks", "Lena: chekcs"),
    "cut off": lambda text: cut(text, "Lena: checks"),
}
RIVALS = {
    "chatty": lambda text: text.replace("Lena: checks", 'Omar said, "gl"\nLena: checks'),
    "cut in its summary": lambda text: cut(text, "Seat 2: Omar (small"),
    "a friend's": friends,
    "other cards": lambda text: text.replace("[As Kd]", "[Ah Kd]"),
    "other money": lambda text: text.replace("bets $8", "bets $9").replace("($8)", "($9)"),
}


def import_in_every_order(store, folder, kinds, orders):
    """Each order is given to a hand of its own, so that all are tried in a few imports."""
    for turn in range(len(orders[0])):
        texts = [kinds[order[turn]](hand(number)) for number, order in enumerate(orders, 1)]
        importing.add(store, write(folder / f"{turn}.txt", *texts))
    found = figures(store)
    return [found[str(number)] for number in range(1, len(orders) + 1)]


@pytest.mark.slow
@pytest.mark.parametrize("best", COPIES)
def test_in_every_order_the_figures_are_those_of_the_best_copy_alone(store, tmp_path, best):
    names = list(COPIES)[list(COPIES).index(best) :]
    alone = Store(tmp_path / "alone")
    add(alone, "a.txt", COPIES[best](hand(1)))
    found = import_in_every_order(store, tmp_path, COPIES, list(permutations(names)))
    assert all(each == figures(alone)["1"] for each in found)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_any_copies_in_every_order_give_the_same_figures(store, tmp_path, seed):
    kinds, chance = COPIES | RIVALS, random.Random(seed)
    sets = [chance.sample(sorted(kinds), 4) for _ in range(6)]
    orders = [order for names in sets for order in permutations(names)]
    found = import_in_every_order(store, tmp_path, kinds, orders)
    for index, names in enumerate(sets):
        assert len(set(map(repr, found[24 * index : 24 * index + 24]))) == 1, names

    at_once = Store(tmp_path / "at-once")
    importing.add(at_once, sorted(tmp_path.glob("*.txt")))
    assert figures(at_once) == figures(store)
    before = contents(store)
    importing.rebuild(store)
    assert contents(store) == before


def test_copies_that_meet_in_later_parts_of_one_import_are_settled_alike(store, small_parts):
    worst_first = [make(hand(n)) for make in reversed(COPIES.values()) for n in range(1, 5)]
    receipt = add(store, "a.txt", *worst_first)
    assert (receipt.found, receipt.verdicts, receipt.replaced) == (20, {"verified": 4}, 0)
    assert column(store, "hands", "hero") == ["Mia"] * 4
    assert len(column(store, "seats", "player")) == 12


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "other, how",
    [
        (hand(to=7), ["the pot is $13 here and $15 there", "the pot is $15 here and $13 there"]),
        (spoiled(hand()), ["this copy is mismatch"]),
        (hand().replace("2c 7h", "3c 7h"), ["is 3c 7h Kh here and 2c", "is 2c 7h Kh here and 3c"]),
        (hand().replace("As Kd", "Ah Kd"), ["Mia has As Kd here and Ah", "has Ah Kd here and As"]),
    ],
    ids=["money", "verdict", "board", "cards"],
)
def test_a_conflict_says_how_the_copies_differ_and_how_to_settle_it(store, other, how, order):
    first, second = [("a.txt", hand()), ("b.txt", other)][::order]
    add(store, *first)
    [problem] = add(store, *second).problems
    assert problem.kind == "conflict"
    assert any(words in problem.message for words in how)
    assert "handlab remove" in problem.message
    assert ("a.txt:1" in problem.message) == problem.file.endswith("b.txt")
    assert importing.rebuild(store).problems == [problem]


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_that_tells_less_is_no_conflict(store, order):
    receipts = [add(store, f"{n}.txt", t) for n, t in enumerate([hand(), watched(hand())][::order])]
    assert (receipts[1].duplicates, receipts[1].replaced) == ((1, 0) if order == 1 else (0, 1))
    assert (column(store, "hands", "hero"), problems(store)) == (["Mia"], [])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("again", ["own.txt", "friend.txt"])
@pytest.mark.parametrize("hero, cards, net", [("Mia", "As Kd", 6), ("Lena", "9c 9d", -6)])
def test_two_heroes_are_a_conflict_that_hero_settles(store, order, again, hero, cards, net):
    for name, text in [("own.txt", hand()), ("friend.txt", friends(hand()))][::order]:
        receipt = add(store, name, text)
    [problem] = receipt.problems
    assert all(word in problem.message for word in ("Mia", "Lena", "--hero"))

    importing.add(store, store.path.parent / again, hero=hero)
    [seat] = [row for row in store.snapshot().read("seats").to_pylist() if row["is_hero"]]
    assert (seat["player"], seat["cards"], seat["net"], problems(store)) == (hero, cards, net, [])


def test_two_heroes_of_one_name_are_told_apart_by_their_seats(store):
    add(store, "own.txt", hand().replace("Mia", "Hero"))
    [problem] = add(store, "friend.txt", friends(hand()).replace("Lena", "Hero")).problems
    assert all(words in problem.message for words in ("seat 1", "seat 3", "handlab remove"))


def test_a_hero_that_was_given_holds_for_copies_that_come_later(store):
    path = write(store.path.parent / "own.txt", hand())
    importing.add(store, path)
    assert importing.add(store, path, hero="Mia").duplicates == 1
    assert add(store, "friend.txt", friends(hand())).problems == []
    assert [cards for cards in column(store, "seats", "cards") if cards] == ["As Kd"]


@pytest.mark.parametrize("owner", ["mia", "lena"])
def test_of_two_heroes_the_owners_namesake_is_used_meanwhile(store, owner):
    add(store, "a.txt", hand(), friends(hand()), owner=owner)
    assert column(store, "hands", "hero") == [owner.title()]


@pytest.mark.parametrize("order", [1, -1])
def test_a_log_downloaded_while_logged_in_beats_one_that_was_not(store, order):
    log = (SAMPLES / "rooms/pokernow.csv").read_text("utf-8")
    logged_out = "".join(line for line in log.splitlines(True) if "Your hand" not in line)
    for name, text in [("in.csv", log), ("out.csv", logged_out)][::order]:
        add(store, name, text)
    assert (column(store, "hands", "hero"), problems(store)) == (["Mia"] * 2, [])


@pytest.mark.parametrize("order", [1, -1])
def test_a_text_cut_off_before_its_id_gives_way_in_any_order(store, order):
    for folder, text in [("old", cut(hand(2), "'em No")), ("new", hand(2))][::order]:
        add(store, f"{folder}/a.txt", hand(1), text)
    assert column(store, "hands", "verdict") == ["verified"] * 2


@pytest.mark.slow
@pytest.mark.parametrize("to", TARGETS)
def test_no_rooms_hand_gives_way_to_its_own_export(store, tmp_path, to):
    lab = handlab.open(store.path)
    lab.add(SAMPLES / "rooms")
    before = contents(store)["hands"]
    lab.export(tmp_path / "out", to=to)
    assert (lab.add(tmp_path / "out").problems, contents(store)["hands"]) == ([], before)


@pytest.mark.slow
def test_an_upgrade_puts_right_a_store_that_holds_both(released):
    importing.rebuild(released)
    hands = [row for row in released.snapshot().read("hands").to_pylist() if row["owner"] != "sam"]
    # The first release used a copy of hand 1 with no hero and an illegal one of hand 2, and
    # counted Dee's hand both as typed (a pot of 43) and as corrected.
    assert sorted((row["owner"], row["hand_id"], row["hero"], row["pot"]) for row in hands) == [
        ("dee", "1", "Dee", 37),
        ("me", "1", "Mia", 13),
        ("me", "2", "Mia", 13),
        ("me", "3", "Mia", 13),
        ("me", "4", None, None),
    ]
    before = contents(released)
    importing.rebuild(released)
    assert contents(released) == before
