"""Short-stack hands in the notation. The blinds are 50/100, and Ann is the hero."""

SHOWDOWN = "Flop 2c 7d 9c; Turn 3d; River Jd"


def hand(number, players, cards, play, terms="", event="Cup, buy-in $10", blinds="50/100"):
    """`players` begin with the small blind, but heads-up with the big blind."""
    lines = [
        f"Hand {number}: no-limit holdem {blinds}{terms}",
        f"Time: 2026-01-01 12:{number:02}:00 UTC",
        *[f"Tournament: {event}"] * bool(event),
        f"Players: {players}",
        "Hero: Ann",
        *[f"Ann has {cards}"] * bool(cards),
        *play.split("; "),
    ]
    return "\n".join(lines) + "\n\n"


def heads_up(number, cards, play, stack=1000, **more):
    """Ann is the small blind."""
    return hand(number, f"Bo {stack}, Ann {stack}", cards, play, **more)


def bubble(number, id="A", facts=""):
    """Ann is the big blind with ace-nine, and folds to the leader's shove."""
    event = f'{id}, called "Trio", buy-in $10, 3 entrants{facts}'
    play = "Cy folds; Bo raises to 1800; Ann folds"
    return hand(number, "Bo 1800, Ann 1000, Cy 200", "Ah 9s", play, event=event)
