"""Charts as a page embeds them."""

import base64
import re
from collections.abc import Callable
from typing import NamedTuple

from matplotlib.axes import Axes

from handlab.display.charts import style

_FONTS = "-apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, Arial, sans-serif"
_PHONE_INCHES = 3.9
# What each colour of the frame becomes in the dark theme, as in `dark.css`. Data keeps its own.
_IN_THE_DARK = {
    "#ffffff": "#191f27",
    style.INK: "#e8ecf1",
    style.MUTED: "#a5b0bd",
    style.RULE: "#2f3843",
    style.BLANK: "#242c36",
}


class Picture(NamedTuple):
    """Data addresses. As an image, a chart can run nothing and cannot clash with another's ids."""

    address: str
    # Drawn again for a phone, where the wide one's lettering would be too small to read.
    narrow: str | None
    # What its legend says, for those who cannot see it.
    legend: str


def wide_picture(draw: Callable[..., Axes], *figures: object, height: float = 4.0) -> Picture:
    wide = draw(style.detached((10.4, height)), *figures)
    narrow = draw(style.detached((_PHONE_INCHES, height)), *figures)
    return Picture(_address(wide), _address(narrow), _legend(wide))


def half_picture(draw: Callable[..., Axes], *figures: object) -> Picture:
    ax = draw(style.detached((4.8, 3.0)), *figures)
    return Picture(_address(ax), None, _legend(ax))


def _legend(ax: Axes) -> str:
    return ", ".join(ax.get_legend_handles_labels()[1]).replace(r"\$", "$")


def _address(ax: Axes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(page_svg(ax).encode()).decode()


def page_svg(ax: Axes) -> str:
    """In the page's own font, and without the title, which the page gives."""
    ax.set_title("", loc="left", pad=0)
    svg = re.sub(r"font-family: [^;\"]*", f"font-family: {_FONTS}", style.svg(ax))
    # A tenth of a point is finer than any screen shows.
    svg = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(\.\d)\d*\s+", r"\1 ", path[0]), svg)
    return _with_dark_theme(svg)


def _with_dark_theme(svg: str) -> str:
    """An image cannot see the page's styles, so it carries its own."""
    for light in _IN_THE_DARK:
        svg = svg.replace(f": {light}", f": var(--c{light[1:]}, {light})")
    colours = "".join(f"--c{light[1:]}: {dark};" for light, dark in _IN_THE_DARK.items())
    theme = f"<style>@media (prefers-color-scheme: dark) {{ svg {{ {colours} }} }}</style>"
    return svg.replace("</svg>", f"{theme}</svg>")
