"""The one look of every chart. It never touches the user's rcParams or backend."""

import io
import textwrap
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from handlab.model.problem import HandlabError
from handlab.text.escaping import printable
from handlab.text.spelling import number

# Okabe and Ito's palette, which stays distinct under each kind of colour blindness.
GREEN = "#00845f"
BLUE = "#0072b2"
SKY = "#56b4e9"
RED = "#d55e00"
AMBER = "#e69f00"
INK = "#1b2430"
MUTED = "#5d6877"
RULE = "#e4e7eb"
BLANK = "#f4f5f7"

# Wins are blue and losses orange: green against red is the pair most often confused.
RESULTS = LinearSegmentedColormap.from_list("results", ["#b84a00", "#fbfaf8", "#0066a1"])
FREQUENCIES = LinearSegmentedColormap.from_list("frequencies", ["#fbfdfc", "#7cc4ab", "#00684b"])

SMALL = 9.0
WIDE = (9.0, 4.5)
SQUARE = (6.6, 6.4)
FILE_TYPES = ("png", "svg")


def axes(ax: Axes | None = None, size: tuple[float, float] = WIDE) -> Axes:
    """Dress the given Axes, or a new pyplot one, which a notebook or `plt.show()` will show."""
    if ax is None:
        from matplotlib import pyplot

        ax = _only_axes(pyplot.figure(figsize=size))
    elif not isinstance(ax, Axes):
        raise HandlabError(f"a chart takes an Axes first; give {ax!r} by name, as stat= or unit=")
    ax.set_facecolor("white")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, pad=5, labelsize=SMALL, labelcolor=MUTED)
    ax.set_axisbelow(True)
    ax.grid(False)
    return ax


def detached(size: tuple[float, float] = WIDE) -> Axes:
    """An Axes that pyplot knows nothing of: it needs no screen and no closing."""
    return _only_axes(Figure(figsize=size))


def literal(text: object) -> str:
    """Between two dollar signs, matplotlib would read mathematics."""
    return printable(str(text)).replace("$", r"\$")


def label(ax: Axes, title: str, x: str = "", y: str = "") -> None:
    """Call it after `legend`, so that the title clears it."""
    rows = -(-len(key.get_texts()) // _legend_columns(ax)) if (key := ax.get_legend()) else 0
    ax.set_title(
        literal(title), loc="left", fontsize=12, fontweight="bold", color=INK, pad=10 + 17 * rows
    )
    ax.set_xlabel(literal(x), fontsize=SMALL, color=MUTED)
    ax.set_ylabel(literal(y), fontsize=SMALL, color=MUTED)


def legend(ax: Axes) -> None:
    """Above the chart, where it hides no data."""
    ax.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=_legend_columns(ax),
        frameon=False,
        fontsize=SMALL,
        labelcolor=INK,
        borderpad=0,
        borderaxespad=0.6,
        columnspacing=1.4,
        handlelength=1.6,
        handletextpad=0.5,
    )


def footnote(ax: Axes, text: str) -> Axes:
    """Below the chart: what it stands on and what it leaves out."""
    ax.annotate(
        textwrap.fill(literal(text), int(16 * inches_wide(ax))),
        (0, 0),
        xycoords=("axes fraction", ax.xaxis.label),
        xytext=(0, -8),
        textcoords="offset points",
        va="top",
        fontsize=8,
        color=MUTED,
    )
    return ax


def value_axis(ax: Axes, symbol: str = "", suffix: str = "") -> None:
    """Faint rules at round values, and a firmer one at zero."""
    ax.grid(True, axis="y", color=RULE, linewidth=0.8, linestyle="-")
    ax.axhline(0, color=MUTED, linewidth=0.8, zorder=1)
    ax.yaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))

    def tick(value: float, _: int | None) -> str:
        whole = all(abs(each - round(each)) < 1e-9 for each in ax.get_yticks())
        return literal(number(value, 0 if whole else 2, symbol=symbol) + suffix)

    ax.yaxis.set_major_formatter(FuncFormatter(tick))


def count_axis(ax: Axes) -> None:
    ticks = max(3, int(inches_wide(ax)))
    ax.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))


def inches_wide(ax: Axes) -> float:
    return float(ax.bbox.width / ax.figure.dpi)


def svg(ax: Axes) -> str:
    """The Axes' figure, the same from run to run, with its text kept as text."""
    out = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "handlab"}):
        _figure(ax).savefig(
            out, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return out.getvalue()


def save(ax: Axes, path: Path) -> None:
    """As PNG or SVG, by the file's ending."""
    kind = path.suffix.lower().lstrip(".")
    if kind not in FILE_TYPES:
        raise HandlabError(f"{path.name} must end in .png or .svg")
    try:
        _figure(ax).savefig(path, format=kind, dpi=160)
    except OSError as error:
        raise HandlabError(f"cannot write {path}: {error.strerror}") from error


def _only_axes(figure: Figure) -> Axes:
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.1)
    figure.set_facecolor("white")
    return figure.add_subplot()


def _legend_columns(ax: Axes) -> int:
    """One row if that fits, else two columns, else one."""
    widths = [0.45 + 0.07 * len(text) for text in ax.get_legend_handles_labels()[1]]
    room = 1.1 * inches_wide(ax)
    return len(widths) if sum(widths) < room else 2 if 2 * max(widths) < room else 1


def _figure(ax: Axes) -> Figure:
    figure = ax.figure.figure
    assert isinstance(figure, Figure)
    return figure
