import pytest
from markupsafe import Markup

from handlab.display.hand.badges import Badge
from handlab.display.hand.frames import frames
from handlab.display.hand.replayer import replayer
from handlab.display.notebook import cell
from handlab.model.money import ONE
from handlab.model.problem import HandlabError
from handlab.rules.replay import replay
from handlab.simulation.session import simulate
from tests.display.hands import SET_AGAINST_DRAW, TOO_SMALL_A_RAISE, hand_of

CY_CALLS_THE_TURN = 8


def frames_of(text):
    hand = hand_of(text)
    return frames(replay(hand), hand.hero)


def cards(frame, name):
    return " ".join(face.card for face in frame.cards[name])


@pytest.fixture
def show(tmp_path, visit):
    def page_of(*replayers, **options):
        file = tmp_path / "hands.html"
        cells = "".join(cell(each, replays=True) for each in replayers)
        file.write_text(f"<!doctype html><meta charset=utf-8>{cells}", encoding="utf-8")
        return visit(file, **options)

    return page_of


def test_pot_odds_leave_out_the_part_of_a_bet_that_cannot_be_called():
    facing = [frame.turn for frame in frames_of(SET_AGAINST_DRAW) if frame.turn][-1]
    assert facing == ("Cy", 80 * ONE, (41 + 80) * ONE)


def test_equity_is_shown_once_all_live_cards_are_known_and_until_the_river():
    by_street = {frame.step.street_name: frame.badges for frame in frames_of(SET_AGAINST_DRAW)}
    assert frames_of(SET_AGAINST_DRAW)[0].badges == {}  # Bob's cards are never seen
    assert by_street["turn"] == {"Ann": Badge("84%", True), "Cy": Badge("16%", True)}  # 37, 7 of 44
    assert by_street["river"] == {}


def test_shown_cards_are_carried_back_no_further_than_the_draw():
    played = frames_of("""Hand: limit five_card_draw $2/$4
        Players: Bob 50, Ann 50
        Ann has AsAd7c4h2s
        Ann calls
        Bob checks
        Draw
        Bob draws 2
        Ann stands pat
        Bob, Ann check
        Bob shows KsKdKc9h3d
        Ann shows AsAd7c4h2s
        """)
    drawn = next(i for i, frame in enumerate(played) if frame.step.event.kind == "draw")
    assert cards(played[drawn - 1], "Bob") == "?? ?? ?? ?? ??"
    assert cards(played[drawn], "Bob") == "Ks Kd Kc 9h 3d"


def test_a_faulty_hand_is_drawn_up_to_its_fault():
    html = replayer(hand_of(TOO_SMALL_A_RAISE))
    assert "Line 6: Bob raises to $7" in html
    assert html.count("raises to <data") == 2  # Ann's alone: in the caption and in the log


def test_a_stop_must_be_a_decision():
    with pytest.raises(HandlabError, match="no decision number 99"):
        replayer(hand_of(SET_AGAINST_DRAW), stop=99)


def test_keys_step_through_a_hand(show):
    page = show(replayer(hand_of(SET_AGAINST_DRAW), rewound=True))

    def after(*keys):
        for key in keys:
            page.press(".replayer", key)
        return " ".join(page.inner_text(".caption").split())

    assert (
        after("ArrowRight")
        == "Ann raises to $6 Bob to act: $5 to call for $9. Pot odds 1.8 to 1, so a call needs 36%."
    )
    assert page.inner_text(".pot") == "Pot $9"
    assert after("b").startswith("Ann raises to 3 bb")
    assert page.inner_text(".viewer .stack") == "97 bb"
    assert after("b", "Shift+ArrowRight", "Shift+ArrowRight").startswith("Turn 2♠")
    assert "84%" in page.inner_text(".viewer .stack")
    after("c")
    assert "%" not in page.inner_text(".stage")
    assert after("ArrowLeft").startswith("Cy calls $14")
    page.click("[data-move=last]")
    assert after() == "Ann wins $201"
    assert after("Home").startswith("Preflop")


def test_a_long_log_follows_the_step(show):
    longest = max(simulate("stud", 5, 1, players=8), key=lambda outcome: len(outcome.decisions))
    page = show(replayer(longest.hand, rewound=True))
    page.click("[data-move=last]")
    log, line = (page.locator(each).last.bounding_box() for each in (".log", ".current"))
    assert log["y"] < line["y"] < log["y"] + log["height"]


def test_a_lesson_hides_the_rest_until_asked(show):
    hand = hand_of(SET_AGAINST_DRAW)
    page = show(
        replayer(hand, stop=CY_CALLS_THE_TURN, note="Call?", answer="Fold: 16% is too little.")
    )
    page.focus(".replayer")
    for key in ("End", "ArrowRight", "c"):
        page.keyboard.press(key)
    hidden = ["K\n♠", "River", "wins", "too little", "84%", "Cy calls $80"]
    text = page.inner_text("body")
    assert "Cy to act: $80 to call for $121" in text
    assert "Call?" in text
    assert page.inner_text(".viewer .held").split() == ["A", "♥", "Q", "♥"]
    assert [each for each in hidden if each in text] == []

    page.click("text=Show what happened")
    assert [each for each in hidden if each not in page.inner_text("body")] == []


def test_an_aside_shows_at_its_decision_and_is_part_of_a_lessons_answer(show):
    hand, asides = hand_of(SET_AGAINST_DRAW), {CY_CALLS_THE_TURN: Markup("<b>Seven outs</b>")}
    page = show(replayer(hand, asides=asides))
    assert not page.is_visible("text=Seven outs")
    standing_at = page.evaluate(
        """(decision) => {
            const replayer = handlabReplayer(document.querySelector(".replayer"));
            replayer.showDecision(decision);
            return replayer.decision;
        }""",
        CY_CALLS_THE_TURN,
    )
    assert standing_at == CY_CALLS_THE_TURN
    assert "Cy to act: $80" in page.inner_text(".caption")
    assert page.is_visible("text=Seven outs")

    page = show(replayer(hand, asides=asides, stop=CY_CALLS_THE_TURN))
    assert not page.is_visible("text=Seven outs")
    page.click("text=Show what happened")
    assert page.is_visible("text=Seven outs")


def test_without_a_script_the_hand_stands_at_its_end(show):
    page = show(replayer(hand_of(SET_AGAINST_DRAW)), java_script_enabled=False)
    assert page.inner_text(".caption").strip() == "Ann wins $201"
    assert "Cy calls $80 and is all-in" in page.inner_text(".log")
    assert not page.is_visible(".controls")


@pytest.mark.parametrize("width", [360, 1280])
def test_no_seat_covers_another_or_the_board(show, width):
    tables = [("holdem", 2), ("holdem", 10), ("holdem", 22), ("omaha6", 7), ("stud", 8), ("badugi", 5), ("seven_twenty_seven", 9), ("up_down_river", 6), ("holdem_bonus", 2)]  # fmt: skip
    hands = [next(simulate(game, 1, 3, players=players)).hand for game, players in tables]
    page = show(*map(replayer, hands), width=width)
    overlaps = page.evaluate("""() => [...document.querySelectorAll(".stage")].map((stage) => {
        const boxes = [...stage.querySelectorAll(".plate, .card")].map((e) => e.getBoundingClientRect());
        const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
        return boxes.filter((a, i) => boxes.slice(i + 1).some((b) => meet(a, b))).length;
    })""")
    assert overlaps == [0] * len(tables)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
