import io
import shlex
import threading
import time
import zipfile
from pathlib import Path

import pytest
from lxml import html

import handlab
from handlab.lab import Lab
from handlab.store.store import Store
from handlab.store.transaction import begin
from handlab.web.choice import Choice
from handlab.web.visit import PAGES
from tests.display.hands import CASH, GIVES_UP, IN_EUROS, saved

NO_MARKS = {"tags": "", "note": "", "ask": "", "stop": ""}


def words(element):
    return " ".join(element.text_content().split())


def listed(page):
    return page.xpath("//tr/@data-hand")


def key_of(lab, id):
    return lab.where(hand=id).keys()[0]


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.slow
def test_every_page_has_the_filter_bar_and_the_same_as_a_command(get, cli, lab, path):
    page = get(f"{path}?position=BTN&currency=USD")
    assert [words(chip) for chip in page.find_class("chip")] == [
        "Position: BTN ×",
        "Currency: USD ×",
    ]
    twins = [words(each) for each in page.find_class("command")]
    assert twins
    for command, python in zip(twins[::2], twins[1::2], strict=True):
        run = cli(*shlex.split(command)[1:], "--format", "json")
        assert run.code == 0, run.err
        assert len(run.json) == len(eval(python, {"lab": lab}))


def test_a_figure_opens_its_hands(get, lab):
    (link,) = get("/").xpath("//tbody//td[@data-about='non_showdown_net']/a[.='−$6.00']/@href")
    assert listed(get(link)) == [key_of(lab, "5550002")]
    (link,) = set(get("/").xpath("//table[contains(@class, 'grid')]//a[b='KK']/@href"))
    assert listed(get(link)) == [key_of(lab, "5550001")]
    (link,) = set(get("/sessions").xpath("//td/a[.='+$101.00']/@href"))
    assert listed(get(link)) == [key_of(lab, "5550001")]


def test_a_row_narrows_the_choice_and_never_widens_it(lab):
    day = Choice({"date": ["2026-03-06"], "position": ["BTN", "SB"]})
    month = day.narrowed({"date": "2026-03", "position": "BTN"})
    assert month.fields["position"] == ["BTN"]
    assert month.apply(lab).keys() == [key_of(lab, "5550001")]


def test_hands_are_sorted_and_paged(get, lab, monkeypatch):
    monkeypatch.setattr("handlab.web.hands._PAGE", 2)
    first = get("/hands?sort=lost")
    assert listed(first) == [key_of(lab, "5550002"), key_of(lab, "5550003")]
    last = get(first.xpath("//a[@rel='next']/@href")[0])
    assert listed(last) == [key_of(lab, "5550001")]
    assert not last.xpath("//a[@rel='next']")


def test_a_hand_opens_at_the_decision_that_was_asked_about(get):
    (link,) = get("/hands?street=turn&action=bet").xpath("//tr[@data-hand]//a/@href")
    # After three decisions preflop, three on the flop, and Cy's check.
    assert get(link).xpath("//form/@data-decision") == ["7"]


def test_a_bad_filter_is_explained_beside_its_field(get):
    page = get("/hands?position=BTM&cards=AA")
    (field,) = page.xpath("//*[@aria-invalid]")
    assert (field.name, field.value) == ("position", "BTM")
    assert "BTN" in words(field.getparent().get_element_by_id("mistake"))
    assert page.get_element_by_id("filter-cards").value == "AA"


def test_marks_are_replaced_and_only_by_post(client, lab):
    address = f"/hand/{key_of(lab, '5550001')}"
    marks = {"tags": "big pot, sizing", "note": "Too large?", "ask": "", "stop": "turn"}
    client.get(address, query_string=marks)
    assert lab.notes().empty
    assert client.post(address, data=marks).json == {"marks": "big pot, sizing, note"}
    client.post(address, data={**marks, "tags": "sizing"})
    assert lab.notes()[["tags", "note", "stop"]].values.tolist() == [
        [["sizing"], "Too large?", "turn"]
    ]
    assert client.post(address, data=NO_MARKS).json == {"marks": ""}
    assert lab.notes().empty


def test_a_lesson_holds_the_marked_hands(client, lab):
    assert "none of these hands is marked" in client.post("/lesson").text
    client.post(f"/hand/{key_of(lab, '5550002')}", data={**NO_MARKS, "ask": "Call or fold?"})
    lesson = client.post("/lesson").text
    assert "Call or fold?" in lesson
    assert "5550001" not in lesson


def test_a_busy_store_says_so(client_of, lab):
    client = client_of(Lab(Store(lab.store.path, patience=0.05)))
    address = f"/hand/{key_of(lab, '5550001')}"
    with begin(lab.store.folder):
        response = client.post(address, data={**NO_MARKS, "note": "x"})
    assert response.status_code == 400
    assert "busy" in response.text


def test_one_students_pages_never_show_anothers_hands(client, get, lab, tmp_path):
    lab.add(saved(tmp_path, GIVES_UP.replace("Ann has 9s8s", "Bob has AdAc")), owner="noor", jobs=1)
    (noors,) = lab.where(owner="noor").keys()
    assert listed(get("/hands?owner=noor")) == [noors]
    for address in ("/hands", "/hands?owner=me&owner=noor", "/hands?and.owner=noor"):
        assert noors not in client.get(address).text
    assert client.get(f"/hand/{noors}").status_code == 400
    assert client.post(f"/hand/{noors}", data={**NO_MARKS, "note": "x"}).status_code == 400
    assert "A♦" in words(get(f"/hand/{noors}?owner=noor"))
    assert "A♦" not in words(get("/hand/5550002?seat=Bob"))


def test_hands_that_are_added_meanwhile_show_on_reload(get, lab, tmp_path):
    assert len(listed(get("/hands"))) == 3
    handlab.open().add(
        saved(tmp_path, IN_EUROS.replace("5550003", "5550009"), name="later.txt"), jobs=1
    )
    assert len(listed(get("/hands"))) == 4


def imported(client, **form):
    job = client.post("/import", data=form).json
    for _ in range(3000):
        if not job.get("running"):
            return job
        time.sleep(0.02)
        job = client.get("/import").json
    raise AssertionError("the import never ended")


def test_an_empty_store_takes_a_folder_or_a_zip(client_of, tmp_path):
    lab = handlab.open()
    client = client_of(lab)
    assert "Bring in your hands" in client.get("/").text
    assert "no-such" in imported(client, path=str(tmp_path / "no-such"))["error"]
    (tmp_path / "hands").mkdir()
    saved(tmp_path / "hands", CASH)
    assert "verified" in imported(client, path=f'"{tmp_path / "hands"}"')["receipt"]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("sunday.txt", IN_EUROS)
    imported(client, files=(io.BytesIO(packed.getvalue()), "../week.zip"))
    assert len(lab.keys()) == 3


SHORT = """\
Hand: no-limit hold'em 50/100
Id: 5550020
Tournament: 77
Players: Bob 1000, Ann 1000
Ann has AsAd
Ann folds
"""


def test_a_pushfold_mistake_opens_at_its_decision(client, get, lab, tmp_path, monkeypatch):
    lab.add(saved(tmp_path, SHORT, name="short.txt"), jobs=1)
    started, pushfold = threading.Event(), Lab.pushfold
    monkeypatch.setattr(Lab, "pushfold", lambda *a, **k: started.wait() and pushfold(*a, **k))
    monkeypatch.setattr("handlab.web.pushfold._PATIENCE_SECONDS", 0)
    assert get("/pushfold").xpath("//*[@id='waiting']//progress")
    started.set()
    monkeypatch.setattr("handlab.web.pushfold._PATIENCE_SECONDS", 60)
    # The published gain of pushing aces at 10 big blinds is 3.478.
    (link,) = get("/pushfold").xpath("//tr[@data-hand]//a[.='3.48']/@href")
    (hand,) = get(link.partition("#")[0]).xpath("//tr[@data-hand]//a/@href")
    assert get(hand).xpath("//form/@data-decision") == ["0"]


def test_the_players_of_a_home_game_have_a_ledger(client_of):
    lab = handlab.load(Path(__file__).parents[2] / "sample_histories/rooms/pokernow.csv", jobs=1)
    client = client_of(lab)
    page = html.fromstring(client.get("/players").text)
    assert page.xpath("//h2/text()") == ["Who is up", "Who pays whom", "Nights", "Players"]
    assert page.xpath("(//table)[1]/tbody/tr/th/a/text()") == lab.ledger()["player"].tolist()
    assert "No chart" not in client.get(page.xpath("//img/@src")[0]).text


@pytest.mark.slow
def test_every_link_and_chart_of_the_simulated_hands_answers(client_of):
    samples = Path(__file__).parents[2] / "sample_histories/simulated"
    lab = handlab.load([samples / "cash/2026-01-14.txt", samples / "tournaments/2026-02-15.txt"])
    client = client_of(lab)
    for path in PAGES.keys() - {"/pushfold"}:
        page = html.fromstring(client.get(path).text)
        assert page.xpath("//h2 | //*[@id='hand']"), path
        for link in page.xpath("//img/@src | //tbody/tr[last()]/*[last()]/a/@href"):
            response = client.get(link.partition("#")[0])
            assert response.status_code == 200, link
            if link.startswith("/hands"):
                assert listed(html.fromstring(response.text)), link
