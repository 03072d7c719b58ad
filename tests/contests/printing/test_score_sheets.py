from charts.pieces.food import LONGEST, SHORTEST
from contests.engine.sheet import CellText, Kind
from contests.printing.score_sheets import blank, filled
from tests.stacked import entry, event, last_turn, play, turn


def cells(game, seat=0):
    (page,) = filled(game, final=game.finished)
    row, _ = page.rows[seat]
    return {head.label: cell for head, cell in zip(page.heads, row.cells, strict=True)}


def test_a_last_minute_that_the_push_replaced_is_struck_through():
    game = play(turn(), turn(), last_turn(14, "TOP"), last_turn(1, "TOP"))
    assert cells(game)["2"] == CellText("22.25", struck="22.12")
    assert cells(game, seat=1)["2"] == CellText("22.25")
    assert "<s>22.12</s>22.25" in filled(game, final=True)[0].rows[0][1]


def test_push_and_adj_are_signed_and_an_event_is_marked():
    cards = [event(), turn(), turn(), last_turn(1, "+3"), last_turn()]
    line = cells(play(*cards, events={"pre": [entry("units", "2")]}))
    assert line["1"] == CellText("22.25", event=True)
    figures = [line[label].figure for label in ("CUM", "PUSH", "ADJ", "TOTAL")]
    assert figures == ["44.50", "+3.00", "+2.00", "49.50"]


def test_an_eat_off_has_its_own_column_and_decides_the_places():
    game = play(turn(), turn(), last_turn(), last_turn(), turn(2), turn(1), eat_off=True)
    assert cells(game)["EAT-OFF 1"] == CellText("22.24")
    assert [row.place for row, _ in filled(game, final=True)[0].rows] == ["2", "1", *[""] * 10]


def test_a_disqualified_eater_is_marked_and_has_no_place():
    game = play(event(), turn(), last_turn(), events={"pre": [entry("disqualify")]})
    row, _ = filled(game, final=True)[0].rows[0]
    assert (row.place, row.out) == ("", "DQ")


def test_before_the_first_card_every_box_is_free_to_write_in():
    assert set(cells(play()).values()) == {CellText()}


def test_a_blank_sheet_of_any_length_has_twelve_lines_and_carries_its_cum_over():
    for minutes in range(SHORTEST, LONGEST + 1):
        pages = blank(minutes)
        heads = [head for page in pages for head in page.heads]
        assert [h.minute for h in heads if h.kind is Kind.MINUTE] == list(range(1, minutes + 1))
        assert [head.label for head in heads[-3:]] == ["PUSH", "ADJ", "TOTAL"]
        assert {len(page.rows) for page in pages} == {12}
        assert [page.heads[0] for page in pages[1:]] == [page.heads[-1] for page in pages[:-1]]
