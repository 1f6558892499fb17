"""One request for a page: whose hands it is about, its filters, and the frame around it."""

from functools import cached_property
from itertools import groupby

from flask import current_app, render_template, request

from handlab.analysis.filters.names import FILTERS
from handlab.lab import Lab
from handlab.model.problem import HandlabError
from handlab.text.shell import command_line
from handlab.web.choice import Choice
from handlab.web.desk import Desk

# By path.
PAGES = {
    "/": "Overview",
    "/sessions": "Sessions",
    "/hands": "Hands",
    "/spots": "Spots",
    "/leaks": "Leaks",
    "/tournaments": "Tournaments",
    "/pushfold": "Push/fold",
    "/players": "Players",
    "/receipt": "Receipt",
}
# A page's own settings, which a change of filters leaves as they are.
_OPTIONS = ("by", "all", "sort")


class Visit:
    def __init__(self) -> None:
        self.desk: Desk = current_app.config["DESK"]
        self.owners = list(self.desk.lab.query.snapshot().owners)
        # Always exactly one, so that no student's page can show another's cards.
        usual = "me" if "me" in self.owners or not self.owners else self.owners[0]
        self.owner = request.args.get("owner") or usual
        chosen = Choice.of(request.args).without("owner")
        named = len(self.owners) > 1 or self.owner != usual
        self.choice = Choice({"owner": [self.owner], **chosen.fields}) if named else chosen

    @cached_property
    def lab(self) -> Lab:
        """The chosen hands."""
        return self.choice.apply(self.desk.lab)

    @cached_property
    def own_lab(self) -> Lab:
        """All of the owner's hands."""
        return self.desk.lab.where(owner=self.owner)

    def twins(self, command: list[str], python: str, lab: Lab | None = None) -> tuple[str, str]:
        """The command and the line of Python that give what a view shows."""
        query = (lab or self.lab).query
        words = ["handlab", *command, *query.flags(), *self.desk.store_flags]
        return command_line(words), f"lab{query.as_python()}.{python}"

    def page(self, template: str, error: HandlabError | None = None, **context: object) -> str:
        """With the menu and the filter bar. An `error` that a filter caused stands beside it."""
        blamed = getattr(error, "filter", None)
        filters = [each for each in FILTERS.values() if each.name != "owner"]
        fields = [each.name for each in filters]
        options = {name: request.args.getlist(name) for name in _OPTIONS}
        return render_template(
            template,
            visit=self,
            pages=PAGES,
            sections=[(name, list(own)) for name, own in groupby(filters, lambda f: f.section)],
            active=[] if error else list(self.choice.active()),
            options=options,
            # What the form has no field for, and must hand on.
            kept=[
                (name, text)
                for name, texts in {**self.choice.without(*fields).fields, **options}.items()
                for text in texts
            ],
            error=error,
            blamed=blamed if blamed in self.choice.without("owner").fields else None,
            **context,
        )
