"""A form that makes something, sent twice at the same moment."""

from django.urls import get_resolver

from gurgitate_site.double_sends import once
from tests.races import racing
from tests.races.scenes import changes


def guarded_urls(patterns):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from guarded_urls(each.url_patterns)
        elif each.callback.__code__ is once(print).__code__:
            yield each.name


def makes_something(run):
    return any(verb == "INSERT" for _, verb in changes(run))


def send_each_twice(scene, guarded):
    """Returns the names of the guarded forms that this scene offers."""
    making = [each for each in scene.actions if makes_something(scene.alone[each])]
    posts = {(each.name, each.role == "stranger"): each for each in making if each.name in guarded}
    for post in posts.values():
        for query in (None, len(scene.alone[post].queries) // 2):
            runs = (
                racing.together(post, post)
                if query is None
                else racing.interrupted(post, query, post)
            )
            assert scene.judge(runs) == []
            assert sorted(makes_something(run) for run in runs) == [False, True], post
            assert runs[0].answer.url == runs[1].answer.url is not None, post
    return {name for name, _ in posts}


def test_each_guarded_form_makes_one_thing_and_both_copies_lead_to_it(scenes):
    guarded = set(guarded_urls(get_resolver().url_patterns))
    sent = [send_each_twice(scenes[name].enter(), guarded) for name in ("busy", "unclaimed")]
    assert set().union(*sent) == guarded
