"""A write that has waited its short while for the league, and is refused."""

from contextlib import ExitStack
from html import unescape

import pytest

from charts import writes
from tests.races import racing
from tests.races.scenes import changes


@pytest.fixture
def while_busy(busy, monkeypatch):
    """Runs an action while another connection is in the middle of a write to each league."""

    def run(action):
        with ExitStack() as held:
            for name in ("Gluttons", "Hostless", "Played Out"):
                held.enter_context(writes.box_write(league__name=name))
            return racing.together(action)

    monkeypatch.setattr(writes, "LONGEST_WAIT", "1ms")
    return run


def posts_that_lock(scene):
    found = {
        (a.role == "stranger", a.name): a for a in scene.actions[::-1] if scene.alone[a].lock_query
    }
    return list(found.values())


def is_shown_again(name, value):
    """No page gives back a password, a chat's address or a file."""
    return "password" not in name and name != "address" and isinstance(value, str)


def test_it_says_so_changes_nothing_and_keeps_what_was_typed(busy, while_busy):
    posts, faults = posts_that_lock(busy), []
    for post in posts:
        [run] = runs = while_busy(post)
        faults += busy.judge(runs)
        text = unescape(run.answer.text)
        if "busy with another change" not in text or changes(run) or run.answer.claims_success:
            faults.append(f"{post} was not refused as busy")
        typed = [value for name, value in post.typed.items() if is_shown_again(name, value)]
        if post.button.startswith("as_before"):  # The button is alone in its form.
            typed = []
        if post.name != "save-rating" and any(value not in text for value in typed):
            faults.append(f"{post} lost {typed}")
    assert len(posts) > 40
    assert not faults, "\n".join(faults)
