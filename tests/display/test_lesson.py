import re

import pytest

from tests.analysis.hands import hand, lab_of
from tests.display.hands import unpacked

SHOWDOWN = "CO r6, BB c / CO b8, BB r24, CO c / BB b30, CO c"


@pytest.fixture
def mia(tmp_path):
    lab = lab_of(tmp_path, hand(SHOWDOWN, id=555001), hand("CO c", id=555002), owner="mia")
    return lab.where(owner="mia")


def next_to_act(page, number=0):
    return page.locator(".replayer").nth(number).locator(".log li:visible").last.inner_text()


def test_a_hand_stops_at_the_decision_and_hides_the_rest_until_asked(mia, tmp_path, visit):
    mia.note("Queens are good enough.", hand=555001, ask="Call or fold?", stop="flop:2")
    page = visit(mia.where(hand=555001).lesson(tmp_path / "lesson.html"))
    page.locator(".replayer").press("End")
    page.locator(".replayer").press("ArrowRight")
    page.locator(".replayer").press("c")
    before = page.inner_text("main")
    assert "Call or fold?" in before
    assert "Mia to act" in before
    assert next_to_act(page) == "Bea raises to $24"
    assert not re.search("good enough|wins|Turn|calls \\$16", before)
    # The queens and the flop, but not Bea's fives.
    assert sorted(page.locator(".stage .card b:visible").all_inner_texts()) == list("27QQT")

    page.get_by_role("button", name="Show what happened").click()
    page.locator(".replayer").press("End")
    after = page.inner_text("main")
    assert all(words in after for words in ("Queens are good enough.", "Mia wins", "Mia calls $16"))
    assert "5" in page.locator(".stage .card b:visible").all_inner_texts()


def test_each_hand_is_revealed_on_its_own_and_fits_a_phone(mia, tmp_path, visit):
    mia.note("First.", hand=555002, tag="week")
    mia.note("Second.", hand=555001, tag="week")
    page = visit(mia.where(tag="week").lesson(tmp_path / "lesson.html"), width=375)
    page.get_by_role("button", name="Show what happened").first.click()
    assert page.locator(".answer:visible").all_inner_texts() == ["First."]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_stat_or_a_chart_says_where_to_stop(mia, tmp_path, visit):
    page = visit(mia.where(hit="cbet_flop").lesson(tmp_path / "lesson.html"))
    assert next_to_act(page) == "Bea checks"
    assert "Turn" not in page.inner_text("main")

    (tmp_path / "charts.txt").write_text("[CO first in]\nraise: QQ+", encoding="utf-8")
    page = visit(mia.lesson(tmp_path / "lesson.html", chart=tmp_path / "charts.txt"))
    assert page.locator(".replayer").count() == 1
    assert next_to_act(page) == "Hal folds"
    page.get_by_role("button", name="Show what happened").click()
    assert page.inner_text(".answer") == "With QQ, the chart [CO first in] says raise."


def stops(page):
    return dict(zip(page.hands["hand_id"], page.hands["stop"], strict=True))


@pytest.mark.parametrize(
    ("filters", "stop"),
    [
        ({"hit": "rfi"}, "preflop"),
        ({"hit": "cbet_flop"}, "flop"),
        ({"street": "flop", "facing": "raise"}, "flop:2"),
        ({}, "river"),
    ],
)
@pytest.mark.slow
def test_a_hand_stops_at_the_decision_that_it_was_tagged_for(mia, tmp_path, filters, stop):
    mia.where(**filters).note(hand=555001, tag="week")
    # Neither a later note nor another tag moves it.
    mia.note("Too loose.", hand=555001, tag="week")
    if filters:
        mia.where(street="turn").note(hand=555001, tag="other")
    page = mia.where(tag="week").lesson(tmp_path / "lesson.html")
    assert stops(page) == {"555001": stop}


def test_the_commands_tag_a_leak_or_a_chart_and_say_where_each_hand_stops(mia, tmp_path, cli):
    store, chart = ("--store", mia.store.path), tmp_path / "charts.txt"
    chart.write_text("[CO first in]\nraise: QQ+", encoding="utf-8")
    assert "555001 stops at flop" in cli("note", "--tag", "a", "--hit", "cbet_flop", *store).err
    assert "555002 stops at preflop" in cli("note", "--tag", "a", "--chart", chart, *store).err
    run = cli("lesson", "--tag", "a", "-o", tmp_path / "lesson.html", *store)
    assert re.search(r"555001 +flop +the .* decision", run.out)
    assert re.search(r"555002 +preflop +the decision off the chart", run.out)
    assert "the chart [CO first in] says raise" in (tmp_path / "lesson.html").read_text("utf-8")

    run = cli("lesson", "--hand", 555001, "--anonymize", "--intro", "Watch Bea.", "-o", tmp_path / "lesson.html", *store)  # fmt: skip
    assert re.search(r"Replaced in your text: Bea by Player\d\.", run.err)


def test_on_a_phone_the_answer_is_in_view_and_keys_move_the_hand_in_view(mia, tmp_path, visit):
    mia.note("The answer.", hand=[555001, 555002], tag="week")
    page = visit(mia.where(tag="week").lesson(tmp_path / "lesson.html"), width=390)
    page.set_viewport_size({"width": 390, "height": 600})
    page.get_by_role("button", name="Show what happened").first.click()
    answer = page.locator(".answer:visible").bounding_box()
    assert 0 < answer["y"] < answer["y"] + answer["height"] <= 600

    def steps():
        return [int(each.get_attribute("data-step")) for each in page.locator(".replayer").all()]

    first, second = steps()
    page.locator(".stage").last.evaluate("(stage) => stage.scrollIntoView()")
    page.keyboard.press("ArrowLeft")
    assert steps() == [first, second - 1]


def test_the_coachs_words_stay_text(mia, tmp_path, visit):
    markup = "</script><img src=x onerror=alert(1)>"
    mia.note(markup, hand=555001, ask=markup)
    page = visit(mia.lesson(tmp_path / "lesson.html", title=markup, intro=markup))
    assert page.title() == page.inner_text("h1") == page.inner_text(".intro") == markup
    assert page.locator("img").count() == 0


def test_named_hands_keep_their_order_and_others_are_cut_to_the_top(mia, tmp_path, cli):
    lesson = ("lesson", "-o", tmp_path / "lesson.html", "--store", mia.store.path)
    for order in (["555001", "555002"], ["555002", "555001"]):
        cli(*lesson, "--hand", order[0], "--hand", order[1])
        assert re.findall(r"Hand (555\d+)", (tmp_path / "lesson.html").read_text("utf-8")) == order
    assert "1 hand of 2" in cli(*lesson, "--top", 1).err
    assert "hand 9 is not among" in cli(*lesson, "--hand", 555001, "--hand", 9).err


def test_a_walk_is_the_last_hand_to_be_taken(mia, tmp_path):
    lab_of(tmp_path, hand("SB f", "BB", id=555003, minute=9), owner="mia")
    assert "555003" not in mia.lesson(tmp_path / "lesson.html", top=2).read_text("utf-8")
    assert "no decision to make" in mia.lesson(tmp_path / "lesson.html").read_text("utf-8")


@pytest.mark.slow
def test_no_original_name_table_or_id_is_left_in_anything_anonymous(tmp_path):
    def renamed(text, **names):
        return re.sub("|".join(rf"\b{name}\b" for name in names), lambda m: names[m[0]], text)

    names = {"Mia": "Miralda", "Sam": "Samovar", "Bea": "Beatrix_9", "Ugo": "Ugolino", "Hal": "Halcyon", "Bo": "Bolero"}  # fmt: skip
    lab_of(tmp_path, renamed(hand(SHOWDOWN, id=777001), **names, Kitchen="Andromeda"), owner="wilhelmina")  # fmt: skip
    # The notes also speak of a student, a player, a table and a hand that are not in the lesson.
    lab = lab_of(tmp_path, renamed(hand("CO f", id=777002), Hal="Zorblax", Kitchen="Perseus"), owner="quentin")  # fmt: skip
    words = "WILHELMINA: Beatrix_9's raise at Andromeda in #777001 is like zorblax's against Quentin (Perseus, 777002)."  # fmt: skip
    student = lab.where(owner="wilhelmina")
    student.note(words, hand=777001, ask=words, tag="Halcyon")
    student.note(words, player="Bolero")
    student = student.where(tag="Halcyon")
    originals = [*names.values(), "wilhelmina", "quentin", "Zorblax", "Andromeda", "Perseus", "777001", "777002"]  # fmt: skip

    def left_in(path):
        text = unpacked(path).lower()
        return [word for word in originals if word.lower() in text]

    assert left_in(student.lesson(tmp_path / "plain.html", title=words)) == originals
    outputs = [
        student.lesson(tmp_path / "lesson.html", title=words, intro=words, anonymize=True),
        student.report(tmp_path / "report.html", anonymize=True),
        *student.reports(tmp_path / "reports", anonymize=True).values(),
    ]
    for to in ("phh", "ohh", "pokerstars", "handlab"):
        student.export(tmp_path / f"hands.{to}", to=to, anonymize=True)
        outputs.append(tmp_path / f"hands.{to}")
    for path in outputs:
        assert "Player1" in path.read_text(encoding="utf-8"), path
        assert left_in(path) == [], path
    assert "raise at Table1 in #1 is like" in outputs[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("medium", ["paper", "no script"])
def test_where_no_button_works_the_answers_come_at_the_end(mia, tmp_path, visit, medium):
    mia.note("Queens are good enough.", hand=555001, stop="flop:2")
    lesson = mia.where(hand=555001).lesson(tmp_path / "lesson.html")
    page = visit(lesson, java_script_enabled=medium == "paper")
    page.emulate_media(media="print" if medium == "paper" else "screen")
    hands, _, answers = page.inner_text("main").partition("Answers")
    assert not re.search("good enough|calls \\$16|Show what", hands)
    assert "Queens are good enough.\n\nMia calls $16 · Turn" in answers
