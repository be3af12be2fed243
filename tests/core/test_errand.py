import itertools
import threading
from types import SimpleNamespace

import pytest

from engine.core import errand
from engine.core.errand import Errand, rest_if_due, resting_by_itself


def test_an_errand_rests_until_it_is_hurried(monkeypatch):
    resting, wake, rests = threading.Event(), threading.Event(), []

    def sleep(seconds):
        rests.append(seconds)
        resting.set()
        wake.wait()

    monkeypatch.setattr(
        errand, "time", SimpleNamespace(sleep=sleep, perf_counter=itertools.count(1).__next__)
    )
    job = Errand(lambda: sum(abs(number) for number in range(1000)))
    assert resting.wait(30)
    assert not job.is_done()
    threading.Timer(0.2, wake.set).start()
    assert job.result() == 999 * 500
    assert len(rests) < 1000


def test_work_that_rests_by_itself_does_so_only_where_it_offers_to(monkeypatch):
    rests = []
    monkeypatch.setattr(
        errand, "time", SimpleNamespace(sleep=rests.append, perf_counter=itertools.count(1).__next__)
    )

    def rests_in_a_loop():
        before = len(rests)
        for number in range(100):
            if abs(number) % 20 == 0:
                rest_if_due()
        return len(rests) - before

    def work():
        return resting_by_itself()(rests_in_a_loop)(), rests_in_a_loop()

    job = Errand(work)
    assert job.is_done(30)
    by_itself, hooked_again = job.result()
    assert by_itself == 5 and hooked_again > 100
    assert work() == (0, 0)


def test_what_the_work_raises_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Errand(lambda: 1 / 0, urgent=True).result()
