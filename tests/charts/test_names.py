import pytest

from charts.names import surnames


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Concetta “Shells” Lo Bue", "Lo Bue"),
        ("Piet van der Berg, Jr.", "van der Berg"),
        ("Van Morris", "Morris"),
        ("Gus", "Gus"),
        ("Jr.", "Jr."),
        ("“Jaws”", "“Jaws”"),
    ],
)
def test_a_surname_keeps_its_particles_and_drops_its_suffix(name, short):
    assert surnames([name]) == [short]
