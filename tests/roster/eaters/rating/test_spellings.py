import pytest

from charts.names import fold
from roster.eaters.rating.spellings import look_alikes


@pytest.mark.parametrize(
    "other",
    ["Matt Marrow", "Mathew Marrow", "Matthew Marorw", "Marrow, Matthew", "Matthew Marrow Jr."],
)
def test_a_respelling_points_to_the_earlier_name(other):
    keys = [fold(name) for name in ("Matthew “Bones” Marrow", "Bo Logna", other)]
    assert look_alikes(keys) == {keys[2]: keys[0]}


def test_relatives_short_names_and_numbered_guests_are_not_look_alikes():
    names = ["ann chovy", "rex chovy", "bo", "jo", "house guest 11", "house guest 12", "?", "!"]
    assert look_alikes(names) == {}
