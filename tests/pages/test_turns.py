"""Visitors take turns at learning."""

import threading
from concurrent.futures import ThreadPoolExecutor

from semcat_core.ui import turns


def test_one_works_at_a_time_and_an_impatient_one_is_told_so(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST", 600)
    queue = turns.Turns()

    def try_for(patience):
        with queue.take(patience) as has_come:
            return has_come

    with ThreadPoolExecutor(2) as pool:
        with queue.take() as first:
            patient = pool.submit(try_for, 600)
            assert first and not pool.submit(try_for, 0.05).result()
            assert not patient.done()
        assert patient.result()
    assert try_for(0)


def test_a_turn_that_goes_on_too_long_stops_nobody(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST", 0.01)
    queue, worked = turns.Turns(), threading.Event()

    def work():
        with queue.take():
            worked.set()

    with queue.take():
        threading.Thread(target=work, daemon=True).start()
        assert worked.wait(60)
