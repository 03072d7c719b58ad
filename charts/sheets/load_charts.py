"""Event charts, push charts and the deck from a spreadsheet."""

from dataclasses import replace

from charts.editor import Editor
from charts.models import Chart
from charts.pieces.amount import parse_whole
from charts.pieces.bands import Row
from charts.pieces.card import DECK_SIZE, EVENT_CARD
from charts.pieces.event_charts import REQUIRED, part
from charts.pieces.faults import Faults, RuleError
from charts.sheets.naming import grouped, kept, spellings
from charts.sheets.sheet import Record, Table, heading, located, number, relocate

_BAND_KEYS = {"chart": "name", "from": "from", "to": "to"}
_EVENT_KEYS = {
    **_BAND_KEYS,
    **{key: key for key in ("text", "effect", "amount", "minutes")},
    "story": "text",
    "next chart": "chart",
}
_DECK_KEYS = {key: key for key in ("card", "event", "eat", "mod")}


def _band(record: Record) -> dict[str, str]:
    """The row's values. An empty `to` means the same number as `from`."""
    return record.values | {"to": record.values["to"] or record.values["from"]}


def load_pushes(editor: Editor, table: Table, into: str) -> list[str]:
    """Save the table's push charts, and return their names."""
    records = table.records(_BAND_KEYS | {"result": "result"}, "is not a column of a push chart.")
    known = spellings(editor.charts(Chart.Kind.PUSH))
    faults = Faults()
    groups = grouped(table, records, known, into, "chart")
    for name, rows in groups.items():
        with faults.at(part=name), located(rows):
            editor.put_push(name, [_band(r) | {"result": number(r.values["result"])} for r in rows])
    faults.raise_any()
    return list(groups)


def load_events(editor: Editor, tables: list[Table], into: str) -> list[str]:
    """Save the event charts together, since one may lead to another, and return their names."""
    stored = editor.charts(Chart.Kind.EVENT)
    known = spellings([*REQUIRED, *stored]) | {heading(t): name for name, t in REQUIRED.items()}
    groups: dict[str, list[Record]] = {}
    for table in tables:
        records = table.records(_EVENT_KEYS, "is not a column of an event chart.")
        for name, rows in grouped(table, records, known, into, "chart").items():
            groups.setdefault(known.setdefault(heading(name), name), []).extend(rows)

    def event(name: str, record: Record) -> Row:
        row = _band(record)
        text, leads_to = row.get("text", ""), row.get("chart", "")
        for old in stored[name].rows if name in stored else ():
            text = kept(tables[0].notes, text, old["text"])
        amount = number(row.get("amount", "").removesuffix("%"))
        return row | {
            "text": text,
            "amount": amount,
            "chart": known.get(heading(leads_to), leads_to),
        }

    try:
        editor.put_events({name: [event(name, r) for r in rows] for name, rows in groups.items()})
    except RuleError as error:
        rows_of = {part(name): rows for name, rows in groups.items()}
        faults = [
            replace(relocate(f, rows_of[f.part]), column=f.column.replace("chart", "next chart"))
            if f.part in rows_of
            else f
            for f in error.faults
        ]
        raise RuleError(*faults) from None
    return list(groups)


def load_deck(editor: Editor, table: Table) -> None:
    records = table.records(_DECK_KEYS, "is not a column of the deck.")
    faults = Faults()
    order = {}
    for record in records:
        with faults.at(record.number, "card"):
            order[record.number] = parse_whole(record.values.get("card", "0"), 0, DECK_SIZE)
    faults.raise_any()
    records.sort(key=lambda record: order[record.number])
    if len(records) == DECK_SIZE - 1 and not any(map(_is_event_card, records)):
        records.insert(0, Record(0, {"event": EVENT_CARD}))  # A file may omit this blank card.
    with located(records):
        editor.put_deck(EVENT_CARD if _is_event_card(r) else r.values for r in records)


def _is_event_card(record: Record) -> bool:
    return {record.values.get(key, "").upper() for key in ("event", "eat", "mod")} - {""} == {
        EVENT_CARD
    }
