"""All that a release offers to a program: commands, flags, Python names, arguments and columns.

To record a release, run this file with that release first on the path:

    PYTHONPATH=CHECKOUT python tests/released/surface.py > tests/released/VERSION.txt
"""

import contextlib
import importlib
import inspect
import io
import json
import shlex
import sys
import tempfile
from pathlib import Path

import typer

import handlab
from handlab.cli import main
from handlab.cli.app import app

ROOT = Path(__file__).parents[2]
MODULES = ["handlab", "handlab.lab", "handlab.importing", "handlab.analysis.stats", "handlab.games.equity"]  # fmt: skip
COMMANDS = [
    *["stats", "stats vpip --by position", "hands", "sessions", "players", "rake --by stakes"],
    *["swings", "downswings", "tournaments", "tournaments --by buy_in", "fairness", "students"],
    *["leaks", "chart CHARTS --all", "goal vpip 20-25", "goals", "notes", "problems", "show ID"],
]
STORELESS = ["equity AsKs QhQd --board 2s7s9d", "icm 50 30 20 --payouts 65,35", "explain vpip", "games", "check HANDS"]  # fmt: skip
FRAMES = [
    *["hands", "seats", "actions", "pots", "problems", "stats()", "stats('vpip', intervals=True)"],
    *["results()", "decisions()", "chances('vpip')", "sessions()", "players()", "rake()"],
    *["swings()", "downswings()", "tournaments", "tournament_stats()", "fairness()", "students()"],
    *["leaks()", "chart(CHARTS)", "goals()", "notes()", "verify()", "hand(ID).steps"],
]
ILLEGAL = "Hand 1: no-limit hold'em $1/$2\nPlayers: Bob 200, Ann 200\nAnn raises to 3\n"


def run(*args):
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        code = main(list(map(str, args)))
    assert code == 0, args
    return out.getvalue()


def flags():
    """Running anything makes each command register itself."""
    run("--version")
    for name, command in sorted(typer.main.get_command(app).commands.items()):
        words = [word for each in command.params for word in each.opts + each.secondary_opts]
        yield f"command {name}", [word for word in words if word.startswith("-")]


def signature(name, thing):
    """An argument that may be given by position has its place."""
    words = []
    if inspect.isfunction(thing):
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            words.append(each.name + f"@{place}" * (each.kind != each.KEYWORD_ONLY))
    return f"python {name}", words


def names(lab, id):
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield signature(f"{module.__name__}.{name}", getattr(module, name))
    things = {"Lab": lab, "plot": lab.plot, "hand": lab.hand(id), "receipt": lab.rebuild(jobs=1)}
    for label, thing in things.items():
        for name in (name for name in dir(thing) if not name.startswith("_")):
            yield signature(f"{label}.{name}", getattr(type(thing), name, None))


def columns(lab, id, hands):
    given = {"ID": id, "CHARTS": ROOT / "examples" / "charts.txt", "HANDS": hands}
    for line in COMMANDS + STORELESS:
        words = [given.get(word, word) for word in shlex.split(line)]
        store = ["--store", lab.store.path] * (line in COMMANDS)
        data = json.loads(run(*words, *store, "--format", "json"))
        yield f"json {line}", list(data[0] if isinstance(data, list) else data)
    for call in FRAMES:
        frame = eval(f"lab.{call}", {"lab": lab, **given})
        yield f"frame {call}", [*filter(None, frame.index.names), *frame.columns]


def surface(folder):
    """Each thing that is offered, with its words."""
    hands, illegal = folder / "hands.txt", folder / "illegal.txt"
    run("simulate", "--hands", 120, "-o", hands)
    illegal.write_text(ILLEGAL, "utf-8")
    lab = handlab.open(folder / "store")
    lab.add([hands, illegal, ROOT / "sample_histories" / "tournaments"], jobs=1)
    id = lab.keys()[-1]
    lab.note("A note", hand=id)
    return dict([*flags(), *names(lab, id), *columns(lab, id, hands)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.stdout.writelines(
            f"{name}: {' '.join(words)}\n" for name, words in surface(Path(scratch)).items()
        )
