import numpy as np
from scipy import stats

from engine.core.chance import stream, uniform


def test_draws_are_uniform_and_neighbouring_streams_are_unrelated():
    draws = np.array([[uniform(key, draw) for draw in range(100)] for key in range(100)])
    assert stats.kstest(draws.ravel(), "uniform").pvalue > 0.01
    assert abs(np.corrcoef(draws[:-1].ravel(), draws[1:].ravel())[0, 1]) < 0.03
    assert abs(np.corrcoef(draws[:, :-1].ravel(), draws[:, 1:].ravel())[0, 1]) < 0.03


def test_a_stream_depends_on_its_seed_and_its_purpose():
    firsts = [stream(*name).random() for name in [(1, "a"), (1, "a"), (-1, "a"), (1, "b"), (1, "a", 2)]]
    assert firsts[0] == firsts[1]
    assert len(set(firsts)) == 4
