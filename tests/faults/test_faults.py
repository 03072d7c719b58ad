"""One fault of each kind, unless FAULTS asks for more. FAULT_SEED chooses their order."""

import os
import time
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from random import Random

from tests.faults.audit import Evidence
from tests.faults.busy_site import BusySite
from tests.faults.faults import KINDS, schedule
from tests.faults.people import Frame

COUNT = int(os.environ.get("FAULTS", len(KINDS)))
SEED = int(os.environ.get("FAULT_SEED", "1"))


def test_no_fault_loses_or_doubles_a_card_or_misleads_a_spectator(data_folder, subtests, capsys):
    chance, recoveries = Random(SEED), defaultdict(list)
    with BusySite(data_folder, contests=2 * COUNT + 8, seed=SEED).running() as busy_site:
        busy_site.wait_until_all_is_well()
        for fault in schedule(COUNT, chance):
            time.sleep(chance.uniform(0, 0.3))
            began = time.monotonic()
            try:
                fault(busy_site)
                busy_site.wait_until_all_is_well()
            except Exception as error:
                error.add_note(f"After {fault.__name__}:\n{busy_site.server.output[-5000:]}")
                raise
            recoveries[fault.__name__].append(time.monotonic() - began)
        busy_site.play_out()
        evidence = Evidence.gather(busy_site)

    assert evidence.complaints() == []
    for complaint, spoiled in spoilings(evidence):
        with subtests.test("the audit notices", complaint=complaint):
            assert any(each.startswith(complaint) for each in spoiled.complaints())
    if "FAULTS" in os.environ:
        with capsys.disabled():
            print(*summary(busy_site, evidence, recoveries), sep="\n")  # noqa: T201


def spoilings(evidence):
    receipt = evidence.receipts[0]
    contest, card = receipt.contest, (receipt.contest, receipt.number)
    drawn_at, record = evidence.drawn_at, evidence.records[contest]
    first, second, *rest = record["draws"]
    swapped = record | {"draws": [second, first, *rest]}
    watched, frame = evidence.last_frames[0]
    wrong_sheet = Frame(frame.html.replace("rank-1", "rank-2"))
    redrawn = {card: receipt.answered + timedelta(seconds=1)}

    yield "lost", replace(evidence, drawn_at={k: at for k, at in drawn_at.items() if k != card})
    yield "lost", replace(evidence, drawn_at=drawn_at | redrawn)
    yield "doubled", replace(evidence, receipts=[receipt, receipt])
    yield "doubled", replace(evidence, drawn_at=drawn_at | {(contest, 10_000): receipt.asked})
    yield "unverified", replace(evidence, records={contest: swapped})
    yield "misled", replace(evidence, last_frames=[(watched, wrong_sheet)])


def summary(busy_site, evidence, recoveries):
    reconnections = sum(each.connections - 1 for each in busy_site.spectators)
    yield (
        f"\n{len(busy_site.contests)} contests, {len(evidence.drawn_at)} cards, "
        f"{len(evidence.receipts)} acknowledged to the host, "
        f"{len(busy_site.spectators)} spectators, {reconnections} reconnections"
    )
    for name, times in sorted(recoveries.items()):
        yield f"{name}: {len(times)} times, all well again within {max(times):.1f} s"
