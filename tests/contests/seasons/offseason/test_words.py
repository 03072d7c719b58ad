"""Rookies' names and characters, and the announcer's lines."""

import re
from random import Random

import pytest

from charts.names import fold, tidy, without_nickname
from charts.pieces.faults import RuleError
from charts.pieces.rating import Rating
from charts.starter.box import EATERS
from contests.seasons.offseason.careers import Career, Story, name_forms
from contests.seasons.offseason.careers.identities import Inventor
from contests.seasons.offseason.careers.rookies import traits
from contests.seasons.offseason.careers.stories import Teller
from contests.seasons.offseason.careers.word_lists import read_words

TABLES = read_words("characters")


def characters(*tables):
    return [
        c for name in tables for c in (*TABLES[name]["plain"], *TABLES[name]["nicknamed"].values())
    ]


def invented(count, traits=(), taken_names=(), taken_characters=()):
    inventor = Inventor([], taken_names, taken_characters, Random(1))
    return [inventor.invent(traits) for _ in range(count)]


def test_every_character_is_different_fits_its_column_and_suits_any_name():
    lines = characters(*TABLES)
    assert len(set(lines)) == len(lines) > 300
    assert all(len(line) <= 200 and line == tidy(line) for line in lines)
    assert not [
        line for line in lines if re.search(r"\b(he|she|his|her|him)\b", line, re.IGNORECASE)
    ]


def test_no_nickname_is_listed_twice_or_belongs_to_a_founder():
    nicknames = [f"“{nickname}”" for table in TABLES.values() for nickname in table["nicknamed"]]
    assert len(set(nicknames)) == len(nicknames)
    assert not [each for each in nicknames for eater in EATERS if each in eater.name]


def test_names_and_hometowns_fit_their_columns_and_some_have_nicknames():
    rookies = invented(1000)
    assert all(len(each.name) <= 60 and 0 < len(each.hometown) <= 60 for each in rookies)
    assert len({fold(without_nickname(each.name)) for each in rookies}) == 1000
    assert 200 < sum("“" in each.name for each in rookies) < 500


def test_a_taken_name_is_not_given_again_with_or_without_a_nickname():
    taken = {form for each in invented(200) for form in name_forms(each.name)}
    assert not any(name_forms(each.name) & taken for each in invented(200, taken_names=taken))


def test_names_do_not_run_out_when_every_plain_one_is_taken():
    regions = read_words("names").values()
    taken = {fold(f"{a} {b}") for each in regions for a in each["first"] for b in each["last"]}
    assert all("-" in each.name for each in invented(20, taken_names=taken))


def test_a_search_for_a_name_ends_even_if_all_are_taken():
    class Everything:
        def __contains__(self, name):
            return True

    with pytest.raises(RuleError, match="No unused name"):
        invented(1, taken_names=Everything())


def test_every_character_that_fits_is_used_before_any_repeats_and_no_other_is():
    fitting = characters("anyone", "hopeless")
    rookies = invented(len(fitting) - 50, ["hopeless"], taken_characters=fitting[:50])
    assert sorted(each.character for each in rookies) == sorted(fitting[50:])


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("B-E " * 15, ["gifted"]),
        ("A-H " * 15, ["gifted", "streaky"]),
        ("K " * 10, ["steady"]),
        ("P-W " * 10, ["hopeless"]),
        ("B-D M N-P L M", ["specialist"]),
        ("K-M " * 5, []),
    ],
)
def test_a_character_claims_only_what_the_card_bears_out(card, expected):
    ratings = dict(enumerate(map(Rating.parse, card.split())))
    assert traits(ratings, Career(30, 30), 17) == expected


@pytest.mark.parametrize("story", Story)
def test_a_story_has_ten_wordings_that_all_name_the_eater_as_typed(story):
    teller, count = Teller(Random(1)), len(read_words("stories")[story])
    lines = {teller.line(story, "Una {age}", 30) for _ in range(count)}
    assert len(lines) == count >= 10
    assert all("Una {age}" in line for line in lines)
