import pytest

from handlab import HandlabError
from tests.home.games import Night
from tests.home.test_ledger import load, nets, notes

pytestmark = pytest.mark.slow
APART = {"Mia @ mia1": 30, "Mia @ -m2": 5, "miami7": -1, "Bo": -32, "Bob": -2}


@pytest.fixture
def lab(tmp_path):
    """Mia has three ids, and is the hero under one. Bo and Bob sat at one table."""
    Night("2024-03-01", Mia=99, Bo=99).pot("Mia", Bo=10).pot("Mia", Bo=20).save(tmp_path)
    Night("2024-03-02", {"Mia": "-m2"}, Mia=99, Bo=99).pot("Mia", Bo=5).save(tmp_path)
    Night("2024-03-03", miami7=99, Bo=99, Bob=99).pot("Bo", miami7=1).pot("Bo", Bob=2).save(tmp_path)  # fmt: skip
    return load(tmp_path, hero="mia1")


def test_likely_pairs_are_suggested_and_nobody_is_joined(lab):
    pairs = lab.alias_suggestions()[["player", "other"]].to_numpy().tolist()
    assert pairs == [["Mia @ mia1", "Mia @ -m2"], ["Mia @ mia1", "miami7"]]
    assert nets(lab.ledger()) == APART
    assert "share a name (Mia)" in notes(lab.ledger())


def test_a_name_that_is_several_people_gets_the_choices(lab):
    choices = "'Mia @ mia1' (2 hands), 'Mia @ -m2' (1 hand)"
    with pytest.raises(HandlabError) as refusal:
        lab.alias("M", "Mia")
    assert choices in str(refusal.value)
    assert choices in notes(lab.where(player="Mia").stats("vpip"))
    assert choices in notes(lab.where(player="Mia").ledger())
    assert lab.where(player="Mia @ -m2").stats("vpip")["net"].tolist() == [5]
    with pytest.raises(HandlabError, match="did you mean 'Mia'"):
        lab.alias("M", "mia")


def test_an_alias_holds_for_every_command_and_outlasts_a_rebuild(lab):
    lab.alias("Amelia", "Mia", "miami7", all=True)
    lab.rebuild(jobs=1)
    joined = {"Amelia": 34, "Bo": -32, "Bob": -2}
    assert nets(lab.ledger()) == nets(lab.players()) == joined
    for name in ("Amelia", "miami7", "mia1"):
        assert lab.where(player=name).stats("vpip")[["hands", "net"]].to_numpy().tolist() == [[4, 34]]  # fmt: skip
    # The pool is everyone but the hero, who won 30.
    assert nets(lab.where(pool=True).stats("vpip", by="player")) == joined | {"Amelia": 4}
    assert lab.alias_suggestions().empty


def test_an_alias_is_undone_in_part_or_in_whole(lab):
    lab.alias("Amelia", "mia1", "Mia @ -m2", "miami7")
    assert lab.alias("Amelia", "miami7", undo=True)["id"].tolist() == ["-m2", "mia1"]
    assert lab.alias("Amelia", undo=True).empty
    assert nets(lab.ledger()) == APART


def test_the_one_player_who_has_the_name_is_part_of_the_alias(lab):
    assert lab.alias("miami7", "-m2")["id"].tolist() == ["-m2", "miami71"]
    # Nobody goes by plain "Mia" while two share it, and the other is not taken along.
    lab.alias("miami7", undo=True)
    assert lab.alias("Mia", "-m2")["id"].tolist() == ["-m2"]


def test_a_note_goes_on_all_of_a_persons_accounts(lab):
    lab.alias("Amelia", "-m2", "miami7")
    lab.note(player="Amelia", tag="fish")
    assert nets(lab.where(pool=True, player_tag="fish").stats("vpip", by="player")) == {"Amelia": 4}


def test_joining_two_who_sat_together_is_pointed_out(lab):
    assert "same hand" in notes(lab.alias("B", "Bo", "Bob"))
    assert lab.ledger().set_index("player").loc["B", ["hands", "net"]].tolist() == [5, -34]


def test_the_suggested_command_works(lab, cli):
    store = ("--store", str(lab.store.path))
    words = cli("alias", *store).out.partition("handlab alias ")[2].split()[:3]
    assert cli("alias", *words, *store).code == 0
    assert nets(lab.ledger())["Mia"] == 35
