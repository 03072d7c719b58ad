"""Works out from a line's text alone which of the script's wordings are in it."""

import re
from functools import cache

from contests.commentary.script import ASIDES, FOODS, FOUNDERS, SCRIPT

REPORTS = {each for part in SCRIPT.values() for each in part.says}
WRITTEN_FOR_ONE = {
    *(each for food in FOODS.values() for lines in food.values() for each in lines),
    *(each for founder in FOUNDERS.values() for each in (*founder.notes, founder.doing_well)),
}
JOKES = {
    *WRITTEN_FOR_ONE,
    *(each for part in SCRIPT.values() for each in part.jokes),
    *(each for jokes in ASIDES.values() for each in jokes),
}
_LONGEST_PART = {each: max(re.split(r"\{\w+\}", each), key=len) for each in JOKES | REPORTS}


@cache
def _pattern(wording):
    return re.compile(re.sub(r"\\{\w+\\}", ".+", re.escape(wording)))


def heard_in(text, wordings):
    return {w for w in wordings if _LONGEST_PART[w] in text and _pattern(w).search(text)}
