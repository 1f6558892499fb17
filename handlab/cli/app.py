"""The `handlab` command itself: its help page, and how every command ends."""

import contextlib
import copy
import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from handlab.cli import wildcards
from handlab.cli.output import say
from handlab.model.problem import HandlabError
from handlab.text.arguments import in_terminal
from handlab.text.shell import command_line, unquoted
from handlab.version import version

_CANNOT_RUN = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141

# The sections of `--help`. A command that is not named here comes last.
_SECTIONS = {
    "Start here": "review report import check",
    "How am I doing?": "stats sessions compare swings downswings rake plot fairness",
    "What should I change?": "leaks redline spots ranges players hands show",
    "Tournaments": "tournaments tournament pushfold payouts nash icm",
    "Home games": "ledger nights worth alias",
    "Coach": "roster students chart goal goals note notes lesson",
    "Look up and work out": "explain games equity",
    "Make hand histories": "export simulate",
    "Keep the store": "problems timezone verify rebuild remove",
}
_QUESTIONS = ("How am I doing?", "What should I change?", "Tournaments", "Home games")


class _Commands(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for command in (self, *self.commands.values()):
            for parameter in command.get_params(typer.Context(self, **self.context_settings)):
                # Typer would print "<bool>" beside a switch, as if it took a value.
                if getattr(parameter, "is_flag", False):
                    parameter.metavar = ""
                if wildcards.NEEDED and str(parameter.metavar).strip("[].") in wildcards.METAVARS:
                    parameter.callback = wildcards.expanded

    def list_commands(self, ctx: Any) -> list[str]:
        placed = []
        for section, names in _SECTIONS.items():
            for name in filter(self.commands.__contains__, names.split()):
                self.commands[name].rich_help_panel = section  # type: ignore[attr-defined]
                placed.append(name)
        return placed + sorted(self.commands.keys() - placed)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="New here? Try `handlab report YOUR_HISTORY_FOLDER -o report.html`.",
)


@app.callback(invoke_without_command=True)
def _handlab(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Poker hand histories, replayed under the rules and turned into numbers you can trust."""
    if show_version:
        print(f"handlab {version()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def run(args: Sequence[str] | None) -> int:
    """Run the app. What the user can mend gets one line; our own bugs get a traceback."""
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a redirected stream its local code page, which lacks most names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = [unquoted(each) for each in (sys.argv[1:] if args is None else args)]
    if args[:1] == ["help"]:
        args = [*args[1:], "--help"]
    try:
        with in_terminal():
            code = _narrowed(args)(
                args, prog_name="handlab", standalone_mode=False, windows_expand_args=False
            )
        sys.stdout.flush()
    except HandlabError as error:
        return _refuse(_path_for_a_store(args) or str(error))
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "handlab"
        usage = f"{error.format_message()} (see `{command} --help`)"
        return _refuse(_path_for_a_store(args) or usage)
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            # Python flushes once more on leaving, and would complain.
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        where = f"{error.filename}: " if error.filename else ""
        return _refuse(f"{where}{error.strerror or error}")
    return code if isinstance(code, int) else 0


def _path_for_a_store(args: Sequence[str]) -> str | None:
    """`handlab report FOLDER` works, so people try the same with `stats` or `ledger`."""
    command, given, *_ = (*args, "", "")
    asks = any(command in _SECTIONS[section].split() for section in _QUESTIONS)
    if not (asks and os.path.exists(given)):  # noqa: PTH110 (pathlib raises at a long name)
        return None
    importing = command_line(["handlab", "import", given])
    return f"{command} reads the store, not files; run `{importing}`, and then leave out the path"


def _is_closed_pipe(error: OSError) -> bool:
    """Windows has no error of its own for it, and calls it an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _narrowed(args: Sequence[str]) -> typer.Typer:
    """The app with only the command that is asked for, since Typer is slow to set up them all."""
    asked = list(args[:1])
    narrowed = copy.copy(app)
    narrowed.registered_commands = [
        command
        for command in app.registered_commands
        if asked == [command.name or getattr(command.callback, "__name__", "")]
    ] or app.registered_commands
    return narrowed


def _refuse(reason: str) -> int:
    say("handlab: " + " ".join(line.strip() for line in reason.splitlines()))
    return _CANNOT_RUN
