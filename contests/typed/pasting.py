"""Reads results that were pasted from a spreadsheet or a chat message into the form's lines.

Nothing is judged here. Whatever is read goes onto the form, where the host sees it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, dropwhile
from operator import not_

from charts.names import fold, tidy
from charts.pieces.faults import RuleError
from charts.sheets.delimited import read_delimited
from contests.engine.line import Status
from contests.typed.names import Names
from contests.typed.rows import GAP, Row, read_amount
from roster.eaters.rating.figures import has_figure

_HEADINGS = {
    "eater": {"eater", "name", "competitor", "contestant", "player", "who"},
    "total": {"total", "eaten", "score", "amount", "result"},
    "status": {"status", "out", "note", "notes"},
    "place": {"place", "rank", "pos", "position"},
    "push": {"push"},
    "adjustment": {"adj", "adjustment"},
}
_MINUTE = re.compile(r"(?:m|min|minute)? ?([0-9]{1,2})")
_OUT = {
    Status.DISQUALIFIED: re.compile(r"\b(?:dq(?:['’]?d)?|dsq|disqualified)\b", re.IGNORECASE),
    Status.WITHDREW: re.compile(r"\b(?:wd|dnf|out|withdr[ea]wn?)\b", re.IGNORECASE),
}
_OUT_AT_THE_END = re.compile(
    rf"(?<=\w)\W+(?:{'|'.join(each.pattern for each in _OUT.values())})\W*$", re.IGNORECASE
)
_SENDER = re.compile(r"^\[[^\]]*\d:\d\d[^\]]*\] *(?:[^:\d]{1,30}: (?=[^\W\d]|\d+[.)] ))?")
_PLACE = re.compile(r"^(?:\W*(?:T-?)?\d{1,2}(?:st|nd|rd|th)?=?[\s.):,;|=–—-]+(?=\W*[^\W\d]))?\W*")
_NEXT_EATER = re.compile(r"[,;] +(?=(?:\d{1,2}(?:[.)]|st|nd|rd|th) )?[^\W\d])")
_FIGURE = re.compile(r"(?<![\w.])[+−-]?(?:\.?\d[\d.,]*(?: ?[½¼¾]| [1-9]/[2-9]\b)?|[½¼¾])")
_ASIDE = re.compile(r"\([^)]*\)|\bin \d+ ?min\w*|\b\d+ ?(?:pts|points?)\b", re.IGNORECASE)
_LABELLED = re.compile(r"\b(push|adj|total)\b[:= ]*([+−-]?[\d.,]*\d)", re.IGNORECASE)
_DASH_AFTER_NAME = re.compile(r"^ *-")
_LONGEST_NAME = 60


@dataclass
class Pasted:
    rows: list[Row] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """The lines that hold no result, such as a greeting."""

    def add(self, row: Row, line: str, names: Names) -> None:
        """An eater's name alone chooses them. A sum under the table is nobody's result."""
        is_someone = fold(row.eater) not in {"total", "totals", "sum", "average"}
        if (is_someone and row.has_result and (row.eater or has_figure(line))) or names.has(
            row.eater
        ):
            self.rows.append(row)
        else:
            self.skipped.append(tidy(line))


def read_paste(text: str, names: Names, minutes: int) -> Pasted:
    pasted = _read_table(text, names) or _read_message(text, names, minutes)
    if not pasted.rows:
        raise RuleError("No result was found in this. Give each eater a line, like Ann Chovy 45.5.")
    for at, row in enumerate(pasted.rows):
        with suppress(RuleError):  # The form says so, beside the name.
            pasted.rows[at] = replace(row, eater=names.find(row.eater) or row.eater)
    return pasted


def _status(text: str) -> Status:
    return next((status for status, words in _OUT.items() if words.search(text)), Status.FINISHED)


def _read_table(text: str, names: Names) -> Pasted | None:
    """Columns under headings, as in the site's own sheet.csv and results.csv."""
    try:
        lines = [line.cells for line in read_delimited("", text.encode(), "utf-8").lines]
    except RuleError:  # A message may open a quotation mark and never close it.
        return None
    for at, cells in enumerate(lines):
        heads = [fold(cell) for cell in cells]
        columns = {key: n for n, h in enumerate(heads) for key in _HEADINGS if h in _HEADINGS[key]}
        minutes = [n for n, head in enumerate(heads) if _MINUTE.fullmatch(head)]
        if "eater" in columns and ("total" in columns or minutes):
            pasted = Pasted(skipped=[tidy(" ".join(title)) for title in lines[:at]])
            for line in lines[at + 1 :]:
                row = _table_row(dict(enumerate(line)), columns, minutes)
                pasted.add(row, " ".join(line), names)
            return pasted
    return None


def _table_row(cells: dict[int, str], columns: dict[str, int], minutes: list[int]) -> Row:
    def figure(at: int) -> str:
        text = cells.get(at, "")
        return "" if text in {"-", "–", "—"} or _status(text) != Status.FINISHED else text

    named = {key: figure(columns[key]) for key in ("total", "push", "adjustment") if key in columns}
    said_in = [*minutes, *(at for key, at in columns.items() if key != "eater")]
    return Row(
        eater=cells.get(columns["eater"], ""),
        status=_status(" ".join(cells.get(at, "") for at in said_in)),
        minutes=_joined([figure(at) for at in minutes]),
        **named,
    )


def _joined(amounts: Sequence[str]) -> str:
    unspaced = (text.replace(" ", "-" if "/" in text else "") for text in amounts)  # 6 1/2
    return " ".join(text or GAP for text in unspaced).rstrip(f"{GAP} ")


def _read_message(text: str, names: Names, minutes: int) -> Pasted:
    pasted = Pasted()
    for line in filter(str.strip, text.splitlines()):
        for part in _one_eater_each(_SENDER.sub("", line.strip()), names):
            name, rest = _split_name(part, names)
            row = _with_figures(Row(name, status=_status(rest)), rest, minutes)
            pasted.add(row if name else Row(), part, names)
    return pasted


def _one_eater_each(line: str, names: Names) -> list[str]:
    """Splits `Ann 45, Bo 40`, but not `Chovy, Ann 45` or `Ann 45, withdrew`."""
    first, *others = _NEXT_EATER.split(line)
    parts = [first]
    for part in others:
        name, rest = _split_name(part, names)
        is_an_eater = rest and not _LABELLED.match(part) and not _OUT_AT_THE_END.match(f"x {name}")
        if is_an_eater and _split_name(parts[-1], names)[1]:
            parts.append(part)
        else:
            parts[-1] += f", {part}"
    return parts


def _split_name(line: str, names: Names) -> tuple[str, str]:
    """The name, without any place before it, and all that follows."""
    unplaced = _PLACE.sub("", line)
    for text in (line, unplaced):  # A known name may have figures in it, or start with one.
        ends = [word.end() for word in re.finditer(r"[^\s,;:|]+", text[: _LONGEST_NAME + 1])]
        for end in reversed(ends):
            if names.has(text[:end]) and not re.match(r" [^\W\d]", _without_out(text[end:])):
                return tidy(text[:end]), text[end:]
    stop = re.search(r"\t|\(|" + _FIGURE.pattern, unplaced)
    name = _OUT_AT_THE_END.sub("", unplaced[: stop.start()] if stop else unplaced)
    name = re.sub(r"(?:\s(?:ate|with|on))?[\s:,;|=*–—-]*$", "", name)
    return tidy(name), unplaced[len(name) :]


def _without_out(text: str) -> str:
    for words in _OUT.values():
        text = words.sub("", text)
    return text


def _with_figures(row: Row, text: str, minutes: int) -> Row:
    text = _DASH_AFTER_NAME.sub(" ", _ASIDE.sub(" ", text)).rstrip()
    said = {label.lower(): figure for label, figure in _LABELLED.findall(text)}
    figures = _figures(_LABELLED.sub(" ", text))
    if len(list(filter(None, figures))) == 1 and "total" not in said:
        said["total"], figures = next(filter(None, figures)), []
    amounts, after = _without_cums(figures, minutes)
    if "total" not in said and after and _is_total(after[-1], amounts):
        said["total"] = after.pop()
    elif "total" not in said and row.status != Status.FINISHED and _adds_up(amounts):
        said["total"] = amounts.pop()
    if after and after[0].startswith(("-", "−")):
        after.insert(0, "")
    push, adjustment, *too_many = [*after, "", ""]
    return replace(
        row,
        total=said.get("total", ""),
        minutes=_joined([*amounts, *filter(None, too_many)]),
        push=said.get("push", push),
        adjustment=said.get("adj", adjustment),
    )


def _figures(text: str) -> list[str]:
    """Between tabs, an empty cell keeps its place among the figures."""
    if "\t" in text:
        cells = [_figures(cell) or [""] * (not cell.strip(" -–")) for cell in text.split("\t")]
        return list(dropwhile(not_, chain.from_iterable(cells)))
    if re.match(r",\S", text) or re.search(r"\d,[\d.]+,\d", text):  # These are not decimal commas.
        text = text.replace(",", " ")
    return [figure.rstrip(".,") for figure in _FIGURE.findall(text)]


def _values(figures: Sequence[str]) -> list[int]:
    """Empty if any cannot be read."""
    try:
        return [read_amount(text or "0", signed=True) for text in figures]
    except RuleError:
        return []


def _without_cums(figures: list[str], minutes: int) -> tuple[list[str], list[str]]:
    """The minutes, and what follows them. On the rulebook's sheet, CUMs come between."""
    width = 2 * minutes - 1
    if len(figures) >= width and _adds_up(figures[:3]):
        amounts = [figures[0], *figures[1:width:2]]
        if _adds_up([*amounts, figures[width - 1]]):
            return amounts, figures[width:]
    return figures[:minutes], figures[minutes:]


def _adds_up(figures: Sequence[str]) -> bool:
    *parts, last = _values(figures) or [0]
    return len(parts) > 1 and sum(parts) == last


def _is_total(figure: str, amounts: Sequence[str]) -> bool:
    """A push is a small part of the whole, so anything over half is a total, right or wrong."""
    *parts, last = _values([*amounts, figure]) or [0]
    return 2 * last >= sum(parts)
