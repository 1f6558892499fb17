"""Offline HTML pages: templates, their style sheets and scripts, and the policy that seals them."""

import base64
import hashlib
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from handlab.files import AnyPath
from handlab.files.outputs import safe_page
from handlab.model.problem import HandlabError
from handlab.text import spelling
from handlab.text.counts import count


def render(template: str, **context: object) -> Markup:
    """Fill a template from `templates/`. Every value is escaped unless it is `Markup`."""
    return Markup(_environment().get_template(template).render(context).strip())


def macro(template: str, name: str) -> Callable[..., Markup]:
    """One of a template's macros, to call from Python."""
    found: Callable[..., Markup] = getattr(_environment().get_template(template).module, name)
    return found


def write_page(path: AnyPath, template: str, **context: object) -> Path:
    """Write a template that extends `base.html`."""
    html = render(template, **context)
    file = safe_page(path)
    try:
        # Bytes, as Windows line ends are no part of what the policy's hashes cover.
        file.write_bytes(html.encode("utf-8", "replace"))
    except OSError as error:
        raise HandlabError(f"cannot write {path}: {error.strerror}") from error
    return file


@cache
def assets(*names: str) -> Markup:
    """Files from `assets/`, joined, for a style or script element."""
    folder = files(__package__) / "assets"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def styles(*more: str) -> Markup:
    """The style sheet of a whole page, with any more files from `assets/`."""
    return render("styles.css", more=more)


def scripts(*more: str) -> Markup:
    """The script of a whole page, with any more files from `assets/`."""
    return assets("replayer.js", "tables.js", *more)


def _commands(text: str) -> Markup:
    """A message puts its commands in backticks. Any other backtick may be part of a name."""
    return Markup(re.sub(r"`((?:handlab |lab\.)[^`]*)`", r"<code>\1</code>", str(escape(text))))


def _digest(text: str) -> Markup:
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return Markup(f"'sha256-{digest}'")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(assets=assets, styles=styles, scripts=scripts)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(
        commands=_commands, digest=_digest, number=spelling.number, count=count
    )
    return environment
