"""A search as a guest in its user's process."""

import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import dask.dataframe
import distributed
import numpy as np
import pytest
import threadpoolctl
from samples import TREES, numbers, quick

from adanet import AdaNetRegressor


def fit_and_predict(seed):
    x, y = numbers(seed=seed)
    return AdaNetRegressor(max_iterations=2, n_jobs=2).fit(x, y).predict(x)


def test_two_fits_in_two_threads_give_what_they_do_alone():
    with ThreadPoolExecutor(2) as threads:
        together = list(threads.map(fit_and_predict, [0, 1]))
    assert np.array_equal(together, [fit_and_predict(0), fit_and_predict(1)])


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_worker_fits_after_its_parent_has():
    expected = fit_and_predict(0)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(fit_and_predict, [0]).get(timeout=60), expected)


def test_threads_share_a_model():
    x, y = numbers()
    model = quick(AdaNetRegressor).fit(x, y)
    with ThreadPoolExecutor(4) as threads:
        rows = list(threads.map(lambda row: model.predict(row[None])[0], x.to_numpy()))
    assert np.array_equal(rows, model.predict(x))


def turns_of_another_thread(work):
    """With switches all but turned off, the other thread runs only while the GIL is released."""
    turns, done = [], threading.Event()

    def count():
        while not done.wait(0.001):
            turns.append(None)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    other = threading.Thread(target=count)
    other.start()
    try:
        work()
        return len(turns)
    finally:
        done.set()
        other.join()
        sys.setswitchinterval(interval)


def test_other_threads_run_during_a_search_and_a_prediction():
    x, y = numbers()
    model = AdaNetRegressor(time_limit=1, n_jobs=1)
    assert turns_of_another_thread(lambda: model.fit(x, y)) > 50
    many = np.tile(x, (300, 1))
    assert turns_of_another_thread(lambda: model.predict(many)) > 10


def keeps_denormals():
    return np.float32(1e-38) / np.float32(100) > 0


def test_blas_threads_and_the_floating_point_mode_are_left_as_they_were():
    x, y = numbers(2000)
    with threadpoolctl.threadpool_limits(3, "blas"):
        before = threadpoolctl.threadpool_info()
        model = quick(AdaNetRegressor, {"metrics": [lambda *_: keeps_denormals()]}).fit(x, y)
        model.predict(x), model.predict(x.to_numpy()[:1])
        assert threadpoolctl.threadpool_info() == before
    assert keeps_denormals()
    assert model.heldout_scores_["metric_1"] == 1


ENDLESS = f"""
import threading, numpy as np, adanet
x = np.random.default_rng(0).normal(size=(3000, 5))
def endless(reports):
    print("searching", flush=True)
    return [{{"type": "dnn", "max_steps": 10**8, "patience": 0}}]
try:
    adanet.AdaNetRegressor(time_limit=1000, spec={{"generator": endless}}).fit(x, x[:, 0] * x[:, 1])
except KeyboardInterrupt:
    for thread in threading.enumerate()[1:]:
        thread.join()
    spec = {{"generator": lambda reports: [{TREES}]}}
    print(adanet.AdaNetRegressor(max_iterations=1, spec=spec).fit(x, x[:, 0] * x[:, 1]).n_features_in_)
"""


def test_ctrl_c_stops_the_search_and_the_process_can_fit_again():
    with subprocess.Popen([sys.executable, "-c", ENDLESS], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "searching\n"
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == "5\n"
        finally:
            process.kill()


FIT = """
import numpy as np, adanet
x = np.random.default_rng(0).normal(size=(300, 3))
adanet.AdaNetRegressor(time_limit=0.5, verbose={}).fit(x, x[:, 0] + x[:, 1])
"""


@pytest.mark.parametrize(("verbose", "is_terminal", "shows"), [(None, True, 1), (False, True, 0), (None, False, 0)])
def test_progress_is_one_line_and_only_in_a_terminal(verbose, is_terminal, shows):
    reader, writer = pty.openpty() if is_terminal else os.pipe()
    if is_terminal:
        pty.tty.tcsetwinsize(writer, (24, 100))
    subprocess.run([sys.executable, "-c", FIT.format(verbose)], stdout=writer, stderr=writer, check=True)
    os.write(writer, b"end")
    shown = ""
    while not shown.endswith("end"):
        shown += os.read(reader, 1 << 16).decode(errors="replace")
    assert shown.count("\n") == shows
    assert ("100%" in shown and "iteration" in shown and shown.count("\r") > 2) == bool(shows)


def test_a_pickled_model_scores_partitions_under_dask():
    x, y = numbers()
    model = quick(AdaNetRegressor).fit(x, y)
    new, _ = numbers(1000, seed=1)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster):
        partitions = dask.dataframe.from_pandas(new, npartitions=4)
        scores = partitions.map_partitions(lambda part: part.assign(score=model.predict(part))).compute()
    assert np.array_equal(scores.score, model.predict(new))
