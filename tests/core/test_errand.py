import itertools
import threading
from types import SimpleNamespace

import pytest

from engine.core import errand
from engine.core.errand import Errand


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


def test_what_the_work_raises_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Errand(lambda: 1 / 0, urgent=True).result()
