import subprocess
from statistics import median

from tests import cast
from tests.benchmarks.measure import timed
from tests.rig.server import CHECKOUT, Server

WATCH_SHIFTS = """
    window.shift = 0;
    new PerformanceObserver(list => list.getEntries().forEach(each => shift += each.value))
        .observe({type: "layout-shift", buffered: true});
"""


def test_from_the_command_to_the_first_answer(data_folder, report):
    server = Server(env={"GURGITATE_DATA_DIR": data_folder}, command=[CHECKOUT / "scripts/run"])
    subprocess.run([CHECKOUT / "scripts/setup"], check=True)
    times = []
    for _ in range(4):
        times.append(timed(server.start))
        server.stop()
    report(
        "`scripts/run` to first page",
        f"{median(times[1:]):.1f} s; {times[0]:.1f} s with a new database",
    )


def test_a_phones_first_visit_to_a_contest(site, new_page, league, report):
    contest = cast.locked(league, size=12)
    for step in ["minute"] * 5 + ["turn"]:
        cast.step(contest, step)
    page = new_page(viewport={"width": 390, "height": 844}, is_mobile=True)
    page.add_init_script(WATCH_SHIFTS)
    network, sizes = page.context.new_cdp_session(page), []
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    four_g = {"latency": 60, "downloadThroughput": 1_000_000, "uploadThroughput": 250_000}
    network.send("Network.emulateNetworkConditions", {"offline": False, **four_g})
    page.goto(f"{site.url}{contest.get_absolute_url()}?watch={league.watch_token}")
    page.wait_for_timeout(1500)
    shift = page.evaluate("shift")
    result = f"{sum(sizes) / 1000:.0f} KB in {len(sizes)} requests, layout shift {shift:.3f}"
    report("First visit to a contest of 12 on a phone, at 8 Mbit/s", result)
