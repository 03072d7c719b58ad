"""What a card costs a spectator's browser, in the CPU time of its main thread."""

from statistics import median

import pytest

from contests.table.frames import frame
from tests import cast

PARTS = {"script": "ScriptDuration", "style": "RecalcStyleDuration", "layout": "LayoutDuration"}
CARDS = 24
SETTLING = 1300  # Milliseconds, in which every animation of a card ends.


@pytest.mark.parametrize(
    ("where", "width", "height"), [("page", 1280, 800), ("phone", 390, 844), ("screen", 1920, 1080)]
)
def test_a_card_in_a_spectators_browser(site, new_page, league, report, where, width, height):
    contest = cast.locked(league, size=12)
    for _ in range(6):
        cast.step(contest, "minute")
    page = new_page(viewport={"width": width, "height": height})
    path = (
        f"{league.get_absolute_url()}screen/" if where == "screen" else contest.get_absolute_url()
    )
    page.goto(f"{site.url}{path}?watch={league.watch_token}")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        page.wait_for_timeout(SETTLING)
        metrics = {
            m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]
        }
        return {part: 1000 * metrics[name] for part, name in PARTS.items()}

    costs, before = [], spent()
    for _ in range(CARDS):
        drawn = cast.step(contest)
        after = spent()
        assert page.get_attribute("#frame", "data-revision") == str(drawn.revision)
        costs.append({part: after[part] - before[part] for part in PARTS})
        before = after
    totals = [sum(cost.values()) for cost in costs]
    parts = ", ".join(f"{part} {median(cost[part] for cost in costs):.1f}" for part in PARTS)
    report(
        f"A card in the browser, 12 eaters, {where} at {width} wide",
        f"{median(totals):.1f} ms ({parts}); at most {max(totals):.1f} ms; "
        f"a frame of {len(frame(drawn).html.encode()) / 1000:.1f} KB",
    )
