"""TensorBoard's own loaders must read what a search writes."""

import csv
import html
import json
import os
import re
import signal
import subprocess
import time

import numpy as np
import pytest
from tensorboard import plugin_util
from tensorboard.backend.event_processing import event_accumulator, event_file_loader, plugin_event_accumulator
from tensorboard.util import tensor_util

ENSEMBLE = "ensemble/t0_dnn_grow_complexity_regularized"


def write_spec(folder, candidate, **keys):
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 2))
    y = x[:, 0] + 0.5 * random.normal(size=200) > x[:, 1]
    np.savetxt(folder / "train.csv", np.c_[x, y], fmt="%.5g", delimiter=",", header="a,b,y", comments="")
    spec = {
        "data": {"train": "train.csv"},
        "head": {"target": "y"},
        "validation": {"folds": 2},
        "generator": {"type": "pool", "candidates": [{"type": "dnn", "hidden": [8]} | candidate]},
    }
    (folder / "spec.yaml").write_text(json.dumps(spec | keys))
    return folder / "spec.yaml"


def load(run, name):
    """As the TensorBoard server does."""
    accumulator = plugin_event_accumulator.EventAccumulator(
        str(run / "tensorboard" / name), size_guidance={plugin_event_accumulator.TENSORS: 0}
    )
    return accumulator.Reload()


def series(accumulator, tag):
    return [(event.step, tensor_util.make_ndarray(event.tensor_proto)) for event in accumulator.Tensors(tag)]


def last(accumulator, tag):
    return series(accumulator, tag)[-1][1]


def read_csv(path):
    with path.open() as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def run(adanet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    spec = write_spec(
        folder,
        {"patience": 100, "check_every": 10},
        search={"max_iterations": 2, "max_iteration_steps": 50, "force_grow": True},
        ensemblers=[{"type": "complexity_regularized", "lambda": 0.01, "beta": 0}],
        debug={"include_collections": ["weights"], "save_steps": [49]},
    )
    adanet("search", spec, "--out", folder / "run", "--quiet")
    return folder / "run"


def test_the_root_run_has_the_rounds_of_the_metrics_file(run):
    losses = series(load(run, "."), "evaluation/average_loss")
    assert [step for step, _ in losses] == [0, 1, 2]
    expected = [float(row["evaluation/average_loss"]) for row in read_csv(run / "metrics.csv")]
    assert [loss for _, loss in losses] == pytest.approx(expected)


def test_each_fold_has_its_steps_and_losses(run):
    finals = []
    for fold in ("fold_0", "fold_1"):
        accumulator = load(run, f"subnetwork/t0_dnn/{fold}")
        steps = series(accumulator, "iteration_step/adanet/iteration_step")
        assert all(step == value for step, value in steps)
        assert [step for step, _ in series(accumulator, "loss")] == [step for step, _ in steps]
        assert (steps[0][0], steps[-1][0]) == (1, 50)
        assert [step for step, _ in series(accumulator, "heldout_loss")] == [10, 20, 30, 40]
        finals.append(last(accumulator, "final_heldout_loss"))
    whole = load(run, "subnetwork/t0_dnn")
    assert last(whole, "average_loss") == pytest.approx(np.mean(finals), rel=1e-5)
    assert json.loads(last(whole, "hparams").item())["hidden"] == [8]


def test_an_ensemble_has_its_penalty_weights_and_architecture(run):
    accumulator = load(run, ENSEMBLE.replace("t0", "t1"))
    weights = np.abs(
        [member["weight"] for member in json.loads((run / "architecture-1.json").read_text())["subnetworks"]]
    )
    for tag, expected in (("norms", weights), ("fractions", weights / weights.sum())):
        found = [last(accumulator, f"mixture_weight_{tag}/t{t}_dnn") for t in range(2)]
        assert found == pytest.approx(expected, rel=1e-5)
    penalty = last(accumulator, "complexity_regularization")
    assert penalty == pytest.approx(0.01 * weights.sum(), rel=1e-5)
    assert last(accumulator, "adanet_loss") == pytest.approx(last(accumulator, "average_loss") + penalty, rel=1e-5)
    assert accumulator.SummaryMetadata("architecture").plugin_data.plugin_name == "text"
    assert series(accumulator, "architecture") == [(100, b"    | dnn | dnn |\n")]

    folds = [last(load(run, f"{ENSEMBLE}/fold_{fold}"), "heldout_loss") for fold in range(2)]
    assert np.mean(folds) == pytest.approx(last(load(run, ENSEMBLE), "average_loss"), rel=1e-5)


def test_a_histogram_describes_the_tensor_that_the_debug_hook_saved(run):
    file = run / "tensors" / "t0_dnn" / "events" / "000000000049" / "fold_0.tfevents"
    values = [value for event in event_file_loader.EventFileLoader(str(file)).Load() for value in event.summary.value]
    weights = tensor_util.make_ndarray(next(value.tensor for value in values if value.tag == "hidden_1/weights"))
    assert weights.shape == (2, 8)

    accumulator = event_accumulator.EventAccumulator(str(run / "tensorboard/subnetwork/t0_dnn/fold_0")).Reload()
    (event,) = accumulator.Histograms("hidden_1/weights")
    histogram = event.histogram_value
    assert (event.step, histogram.num, histogram.min, histogram.max) == (50, 16, weights.min(), weights.max())
    assert histogram.sum_squares == pytest.approx(np.square(weights).sum(), rel=1e-5)
    assert list(histogram.bucket) == list(np.histogram(weights.astype(np.float64), 30)[0])


def test_no_step_repeats_after_a_kill_and_a_resume(adanet, tmp_path):
    search = {"max_iterations": 1, "max_iteration_steps": 3000, "threads": 1}
    debug = {"include_collections": ["losses"], "save_interval": 50}
    spec = write_spec(tmp_path, {"hidden": [64, 64]}, search=search | {"checkpoint_seconds": 0.01}, debug=debug)
    adanet("search", spec, "--out", tmp_path / "calm", "--quiet")

    killed = tmp_path / "killed"
    command = [os.environ["ADANET_PROGRAM"], "search", spec, "--out", killed, "--quiet"]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (killed / "tensors/t0_dnn/events/000000001000").exists():
            time.sleep(0.001)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    # A summary is flushed before its checkpoint, so a kill may leave steps that the resumed job takes again.
    name = "subnetwork/t0_dnn/fold_0"
    (written,) = (killed / "tensorboard" / name).iterdir()
    written.write_bytes(next((tmp_path / "calm" / "tensorboard" / name).iterdir()).read_bytes())
    adanet(*command[1:])

    assert len(list((killed / "tensorboard" / name).iterdir())) == 2
    for folder, tag in ((name, "loss"), (name, "final_heldout_loss"), (".", "evaluation/average_loss")):
        assert series(load(killed, folder), tag) == series(load(tmp_path / "calm", folder), tag)
    for tensor in ("loss", "heldout_loss"):
        assert adanet("tensors", killed, tensor, "--json") == adanet("tensors", tmp_path / "calm", tensor, "--json")


def test_markup_in_names_stays_text(adanet, tmp_path):
    name = '<script> "it\'s" **bold** [a](b)'
    limits = {"max_iterations": 1, "max_iteration_steps": 2}
    spec = write_spec(tmp_path, {}, search=limits)
    table = tmp_path / "train.csv"
    table.write_text(table.read_text().replace("a,", '"' + name.replace('"', '""') + '",', 1))
    adanet("search", spec, "--out", tmp_path / name, "--quiet")
    # A path among a candidate's options is written out as text.
    saved = {"type": "saved_model", "file": name, "allow_overlap": True}
    spec.write_text(json.dumps(json.loads(spec.read_text()) | {"generator": {"type": "pool", "candidates": [saved]}}))
    adanet("search", spec, "--out", tmp_path / "run", "--quiet")

    shown = ""
    for file in tmp_path.glob("*/tensorboard/**/events.out.*"):
        accumulator = plugin_event_accumulator.EventAccumulator(str(file)).Reload()
        for tag in accumulator.Tags()["tensors"]:
            if accumulator.SummaryMetadata(tag).plugin_data.plugin_name == "text":
                shown += plugin_util.markdown_to_safe_html(last(accumulator, tag).item())
    assert set(re.findall(r"<(\w+)", shown)) == {"pre", "code"}
    assert json.dumps(name)[1:] in html.unescape(shown)
