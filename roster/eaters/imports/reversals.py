"""Changes that would put back what somebody has changed, as an older download does.

A file does not say when it was downloaded, so its values are compared with the history instead.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from django.db.models import Q

from charts.models import Box, Change
from charts.names import fold
from charts.sheets.notes import list_some
from roster.eaters.editing import AGED, RETIRED

_NAME = "Name"
_MOST_VALUES_NAMED = 8

_Subject: TypeAlias = tuple[str, int | str]


@dataclass(frozen=True)
class Reversal:
    undone: Change
    what: str
    """What that change did, as the words that follow its author's name."""

    @property
    def who(self) -> str:
        return self.undone.by.username if self.undone.by else "The site"


def find_reversals(box: Box, changes: Sequence[Change]) -> list[list[Reversal]]:
    """For each of these unsaved changes, the earlier ones that it would undo."""
    edits: defaultdict[_Subject, list[Change]] = defaultdict(list)
    lost_names: dict[_Subject, Reversal] = {}
    for earlier in _history(box, changes):
        if earlier.action == "deleted":
            lost_names[earlier.kind, fold(earlier.subject)] = Reversal(earlier, "deleted this")
        else:
            edits[_subject(earlier)].append(earlier)
            lost_names.update(_renaming(earlier))
    return [
        list(filter(None, [lost_names.get((change.kind, fold(change.subject)))]))
        if change.action == "added"
        else _values_put_back(change, edits[_subject(change)])
        for change in changes
    ]


def _history(box: Box, changes: Sequence[Change]) -> Iterator[Change]:
    changed = [change for change in changes if change.action == "changed"]
    eaters = [change.subject_id for change in changed if change.kind == Change.Kind.EATER]
    charts = [change.subject for change in changed if change.kind == Change.Kind.CHART]
    wanted = Q(subject_id__in=eaters) | Q(kind=Change.Kind.CHART, subject__in=charts)
    if len(changed) < len(changes):
        wanted |= Q(action="deleted") | Q(edits__contains=[[_NAME]])
    kinds, actions = {change.kind for change in changes}, ["changed", "deleted", AGED, RETIRED]
    earlier = box.changes.filter(wanted, kind__in=kinds, action__in=actions)
    return iter(earlier.prefetch_related("by").order_by("pk"))


def _subject(change: Change) -> _Subject:
    return change.kind, change.subject_id or change.subject


def _renaming(change: Change) -> Iterator[tuple[_Subject, Reversal]]:
    """A file that still has the old name would add a second eater or food."""
    for what, old, new in change.edits:
        if what == _NAME:
            subject = fold(change.subject.replace(new, old, 1))
            yield (change.kind, subject), Reversal(change, f"renamed this to {new}")


def _values_put_back(change: Change, history: list[Change]) -> list[Reversal]:
    """A value is put back if it was ever there before. That undoes the latest edit to it."""
    replaced = {(what, old) for earlier in history for what, old, _ in earlier.edits}
    last_edit = {what: earlier for earlier in history for what, _, _ in earlier.edits}
    undone: defaultdict[Change, list[str]] = defaultdict(list)
    for what, _, new in change.edits:
        if (what, new) in replaced:
            undone[last_edit[what]].append(what)
    return [
        Reversal(earlier, f"changed {list_some(values, _MOST_VALUES_NAMED)}")
        for earlier, values in undone.items()
    ]
