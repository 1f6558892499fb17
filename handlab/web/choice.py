"""The filters as an address holds them, so that Back, reload and bookmarks work."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from handlab.analysis.filters.names import FILTERS, from_form
from handlab.lab import Lab

# A filter given twice takes either value. With this before its name, it must hold as well.
_ALSO = "and."
_SUBJECTS = ("player", "pool")
_MOST_NAMED = 3


class Active(NamedTuple):
    """A filter in words, and the choice without it."""

    words: str
    without: "Choice"


@dataclass(frozen=True)
class Choice:
    """The texts of each filter, by its field's name."""

    fields: Mapping[str, list[str]]

    @classmethod
    def of(cls, given: "MultiDict[str, str]") -> "Choice":
        fields = {
            field: [text for text in texts if text.strip()]
            for field, texts in given.lists()
            if _filter_name(field) in FILTERS
        }
        return cls({field: texts for field, texts in fields.items() if texts})

    def apply(self, lab: Lab) -> Lab:
        for _, fields in groupby(self.fields, lambda field: field.count(_ALSO)):
            texts = {_filter_name(field): self.fields[field] for field in fields}
            lab = lab.where(**from_form(texts))
        return lab

    def only(self, *fields: str) -> "Choice":
        return Choice({field: texts for field, texts in self.fields.items() if field in fields})

    def without(self, *fields: str) -> "Choice":
        return self.only(*self.fields.keys() - set(fields))

    def narrowed(self, filters: Mapping[str, object]) -> "Choice":
        """The hands of this choice that also pass `filters`, given as `where` takes them."""
        fields = dict(self.without(*_SUBJECTS if filters.keys() & _SUBJECTS else ()).fields)
        for name, value in filters.items():
            about = FILTERS[name]
            texts = ["yes" if value else "no"] if about.takes.switch else about.texts(value)
            if about.all_of:
                texts = list(dict.fromkeys([*fields.get(name, ()), *texts]))
            else:
                while name in fields and not set(texts) <= set(fields[name]):
                    name = _ALSO + name
            fields[name] = texts
        return Choice(fields)

    def active(self) -> Iterator[Active]:
        """All but the owner, who has a menu."""
        for field, texts in self.without("owner").fields.items():
            about = FILTERS[_filter_name(field)]
            words = about.in_words(about.from_texts(texts))
            if len(texts) > _MOST_NAMED:
                words = f"{about.label}: {len(texts)} chosen"
            yield Active(words, self.without(field))

    def address(self, path: str, **options: object) -> str:
        """`options` are a page's own, such as `sort`. Empty ones are left out."""
        query = urlencode({**self.fields, **{n: v for n, v in options.items() if v}}, doseq=True)
        return f"{path}?{query}" if query else path


def _filter_name(field: str) -> str:
    return field.replace(_ALSO, "")
