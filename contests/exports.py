"""One contest's downloads: its score sheet, its draws and its record."""

from typing import Any

from charts.pieces.amount import format_amount
from charts.sheets.writing import Rows
from contests.engine import meaning, sheet
from contests.engine.places import placings
from contests.engine.record import FORMAT
from contests.models import Contest, Stage
from contests.typed import sheet as typed

DRAWS = "number,minute,eater,purpose,card,event,eat,mod,meaning,drawn_by,drawn_at"


def sheet_rows(contest: Contest) -> Rows:
    if contest.is_typed:
        return _typed_sheet_rows(contest)
    game = contest.game()
    heads = sheet.columns(game)
    places = {p.line: p.place for p in placings(game)} if contest.stage == Stage.FINISHED else {}
    rows = [_sheet_heading(heads)]
    for line in game.lines:
        amounts = (
            None if n is None else format_amount(n) for n, _ in sheet.figures(game, line, heads)
        )
        status = "void" if contest.stage == Stage.VOID else line.status if places else line.out
        rows.append([line.name, str(line.rating), *amounts, places.get(line), status])
    return rows


def _typed_sheet_rows(contest: Contest) -> Rows:
    heads = sheet.usual_columns(contest.minutes)
    yield _sheet_heading(heads)
    for entry in contest.field:
        amounts = (None if n is None else format_amount(n) for n in typed.figures(entry, heads))
        ending = (None, "void") if contest.stage == Stage.VOID else (entry.place, entry.status)
        yield [entry.name, entry.rating, *amounts, *ending]


def _sheet_heading(heads: list[sheet.Column]) -> list[object]:
    labels = [f"cum {h.minute}" if h.kind is sheet.Kind.CUM else h.label.lower() for h in heads]
    return ["name", "rating", *labels, "place", "status"]


def draw_rows(contest: Contest) -> Rows:
    yield DRAWS.split(",")
    stored = contest.draws.order_by("number").values_list("meaning", "by__username", "at")
    for drawn, (meant, by, at) in zip(meaning.draws(contest.game()), stored, strict=False):
        face = drawn.face.to_json().values() if drawn.face else ("", "", "")
        who = [drawn.number, drawn.turn.minute, contest.field[drawn.turn.seat].name]
        when = at.isoformat(timespec="seconds")
        yield [*who, drawn.purpose, drawn.card, *face, meant, by, when]


def record(contest: Contest) -> dict[str, Any]:
    about = {"name": contest.name, "date": contest.date.isoformat(), "league": contest.league.name}
    cards = contest.cards()
    optional = {
        "source": contest.at_table and contest.source,
        "seal": contest.seal,
        "seed": contest.seed,
        "void": contest.void_reason,
        "reshuffles": [at for at in contest.reshuffles if at <= len(cards)],
    }
    return {
        "format": FORMAT,
        **about,
        **{key: value for key, value in optional.items() if value},
        **contest.sealed_setup(),
        "draws": cards,
    }
