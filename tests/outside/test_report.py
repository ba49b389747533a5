"""A report's figures must agree with scikit-learn, with theory and with the run's other files."""

import csv
import json
import re
import shutil

import numpy as np
import pytest
from report_pages import Page, read_page, sample_columns, search, write_spec
from sklearn import metrics

TREES = {"type": "boosted_trees"}


def heldout(run, *names):
    with (run / "heldout_predictions.csv").open() as file:
        header, *rows = csv.reader(file)
    return [np.array([row[header.index(name)] for row in rows]) for name in names]


def importance(run):
    rows = read_page(run).rows_under("Rise in average_loss")
    return {name: (float(rise), float(margin)) for name, _, rise, margin in rows}


def paths(page, style):
    drawn = [attributes["d"] for _, attributes in page.elements if attributes.get("class") == style]
    return [np.array(re.findall(r"[ML]([\d.]+) ([\d.]+)", path), dtype=float) for path in drawn]


def read_off(run, title, style):
    """The points of the first such path in the figure with this title, by the labels on its axes."""
    figures = re.findall("<figure.*?</figure>", (run / "report.html").read_text(), re.DOTALL)
    figure = next(each for each in figures if f">{title}<" in each)
    ticks_x = re.findall(r'<text x="(\d+)" y="\d+">([−\d.-]+)<', figure)
    ticks_y = re.findall(r'<text x="[\d.]+" y="(\d+)" text-anchor="end">([−\d.-]+)<', figure)
    pixels = paths(Page(figure), style)[0] + [0, 4]  # A label's baseline is below its line.
    scales = [np.polyfit(*np.char.replace(ticks, "−", "-").astype(float).T, 1) for ticks in (ticks_x, ticks_y)]
    return [np.polyval(scale, along) for scale, along in zip(scales, pixels.T, strict=True)]


@pytest.mark.parametrize("target", ["flag", "kind"])
def test_the_confusion_matrix_and_areas_agree_with_scikit_learn(adanet, tmp_path, target):
    run = search(adanet, tmp_path, target)
    page = read_page(run)
    (_, *classes), *rows = next(table for table in page.tables if table[0][0] == "")
    actual, *probabilities = heldout(run, "label", *(f"probability_{name}" for name in classes))
    probabilities = np.array(probabilities, dtype=float)
    expected = metrics.confusion_matrix(actual, np.array(classes)[probabilities.argmax(axis=0)], labels=classes)
    assert [[int(cell.split()[0]) for cell in row[1:]] for row in rows] == expected.tolist()
    area = metrics.roc_auc_score(actual == classes[-1], probabilities[-1])
    assert f"{classes[-1]}: AUC {area:.3f}" in page.text


def test_the_drawn_curves_enclose_the_area_and_average_to_the_base_rate(adanet, tmp_path):
    run = search(adanet, tmp_path, "flag", rows=1200)
    actual, probability = heldout(run, "label", "probability_yes")
    page = read_page(run)
    diagonals, curves = paths(page, "guide c6"), paths(page, "line c0")
    roc, calibration = ((curves[i] - diagonals[i][0]) / (diagonals[i][1] - diagonals[i][0]) for i in range(2))
    area = metrics.roc_auc_score(actual == "yes", probability.astype(float))
    assert metrics.auc(*roc.T) == pytest.approx(area, abs=0.003)
    expected = [probability.astype(float).mean(), np.mean(actual == "yes")]
    assert calibration.mean(axis=0) == pytest.approx(expected, abs=0.003)


def test_residuals_agree_with_the_heldout_predictions(adanet, tmp_path):
    run = search(adanet, tmp_path, "amount")
    residuals = np.subtract(*np.array(heldout(run, "label", "prediction"), dtype=float))
    shown = re.search(r"RMSE ([\d.]+), MAE (\d+\.\d+)", read_page(run).text).groups()
    assert np.array(shown, dtype=float) == pytest.approx(
        [np.sqrt(np.mean(residuals**2)), np.abs(residuals).mean()], 1e-3
    )


def test_the_curve_of_the_searched_metric_has_its_heldout_score_at_each_threshold(adanet, tmp_path):
    run = search(adanet, tmp_path, "flag", "--metric", "f1", rows=2000)
    actual, probability = heldout(run, "label", "probability_yes")
    thresholds, scores = read_off(run, " against the threshold", "line c0")
    expected = [metrics.f1_score(actual == "yes", probability.astype(float) > each) for each in thresholds]
    assert len(scores) > 10
    assert scores[thresholds < 0.8] == pytest.approx(np.array(expected)[thresholds < 0.8], abs=0.015)


def test_an_effect_has_the_slope_that_made_the_labels(adanet, tmp_path):
    run = search(adanet, tmp_path, "amount", rows=2000)
    adanet("report", run)
    slopes = [np.polyfit(*read_off(run, column, "line c0"), 1)[0] for column in ("a", "b")]
    assert slopes == pytest.approx([3, 1], abs=0.1)


def test_intervals_coverage_and_width_are_those_of_the_heldout_errors_and_outlast_a_rewrite(adanet, tmp_path):
    run = search(adanet, tmp_path, "amount", rows=4000)
    adanet("report", run)
    levels, covered = read_off(run, "Coverage of intervals", "dots c0")
    assert levels == pytest.approx([0.5, 0.8, 0.9, 0.95, 0.99], abs=0.005)
    assert covered == pytest.approx(levels, abs=0.02)
    _, widths = read_off(run, "Width of 90% intervals", "dots c0")
    labels, predictions = np.array(heldout(run, "label", "prediction"), dtype=float)
    fifths = np.split((labels - predictions)[predictions.argsort()], 5)
    assert widths == pytest.approx([np.ptp(np.quantile(errors, [0.05, 0.95])) for errors in fifths], rel=0.15)


def test_each_iteration_has_its_winner_and_reason_and_each_member_its_weight_and_curve(adanet, tmp_path):
    run = search(adanet, tmp_path, "flag", candidate=TREES)
    page = read_page(run)
    for t in range(2):
        architecture = json.loads((run / f"architecture-{t}.json").read_text())
        assert architecture["reason"] in page.text
        assert {entry["name"] for entry in architecture["leaderboard"]} <= {
            row[0] for row in page.rows_under("Members")
        }
    for member in (member for member in architecture["subnetworks"] if member["weight"]):
        assert f"× {member['weight']:.3f}" in page.text
    assert len(paths(page, "line c1")[0]) > 3  # held-out loss


def test_importance_is_twice_the_variance_that_a_column_explains(adanet, tmp_path):
    run = search(adanet, tmp_path, "amount", rows=4000)
    adanet("report", run)
    found = importance(run)
    assert list(found) == ["a", "b", "noise"]
    for name, expected in {"a": 18, "b": 2, "noise": 0}.items():
        assert found[name][0] == pytest.approx(expected, rel=0.1, abs=0.01)
    # The rise is 18 times a chi-squared variable of one degree.
    assert found["a"][1] == pytest.approx(2 * 18 * np.sqrt(2 / 4000), rel=0.15)


@pytest.mark.parametrize("validation, memorised", [({"folds": 2}, False), ("none", True)])
def test_memorised_noise_has_no_importance_on_heldout_rows(adanet, tmp_path, validation, memorised):
    run = search(adanet, tmp_path, "flag", candidate=TREES | {"patience": None}, validation=validation)
    adanet("report", run)
    rise, margin = importance(run)["noise"]
    assert (rise > 1.5 * margin) == memorised
    assert ("flatter it" in read_page(run).text) == memorised


def test_a_moved_run_needs_its_table_only_for_importance(adanet, tmp_path):
    # So many columns that the search has no time to shuffle them all.
    columns = {f"x{i}": cells for i, cells in enumerate(np.random.default_rng(0).normal(size=(400, 500)).round(2))}
    spec = write_spec(tmp_path, columns | {"y": columns["x7"] + columns["x8"] / 10, "same": [1] * 500}, {"target": "y"})
    adanet("search", spec, "--out", tmp_path / "run", "--set", "search.max_iterations=1")
    run = (tmp_path / "run").rename(tmp_path / "moved")
    table = (tmp_path / "train.csv").rename(tmp_path / "elsewhere.csv")
    shutil.rmtree(run / "tensorboard")
    before = read_page(run)
    (run / "report.html").unlink()

    adanet("report", run)
    after = read_page(run)
    assert after.tables == before.tables
    for part in "needs the training table", "train.csv", "'same' is left out", "as it trained":
        assert part in after.text

    other = tmp_path / "other.csv"
    other.write_text("".join(table.read_text().splitlines(keepends=True)[:-1]))
    adanet("report", run, "--train", other)
    assert "needs the training table" in read_page(run).text

    adanet("report", run, "--train", table)
    assert next(iter(importance(run))) == "x7"
    assert "shuffled, on 500 held-out rows" in read_page(run).text


def test_a_grown_run_keeps_its_earlier_times_and_an_overwritten_one_does_not(adanet, tmp_path):
    def times(*arguments):
        text = read_page(search(adanet, tmp_path, "flag", *arguments)).text
        return re.findall(r"Iteration \d+ ·.*? · ([\d.]+ s|–)", text)

    first = times()
    grown = times("--set", "search.max_iterations=3")
    assert len(first) == 2 and grown[:2] == first and len(grown) == 3 and "–" not in grown
    assert len(times("--overwrite", "--set", "search.max_iterations=1")) == 1


def test_every_head_is_shown(adanet, tmp_path):
    columns = sample_columns()
    columns |= {"p": (columns["a"] > 0) * 1, "q": (columns["b"] > 0) * 1}
    heads = {
        "size": {"target": "amount"},
        "sort": {"target": "kind"},
        "tags": {"type": "multilabel", "target": ["p", "q"]},
    }
    adanet("search", write_spec(tmp_path, columns, {"type": "multi", "heads": heads}), "--out", tmp_path / "run")
    text = read_page(tmp_path / "run").text
    assert (text.count("Confusion matrix"), text.count("Distribution of residuals")) == (3, 1)
    assert all(float(area) > 0.95 for area in re.findall(r"2 classes · accuracy [\d.]+%, AUC (\d\.\d+)", text) or [0])


def test_a_long_search_of_many_classes_stays_small(adanet, tmp_path):
    x = np.random.default_rng(0).uniform(size=600)
    limits = {"max_iterations": 100, "max_iteration_steps": 1, "patience": None}
    spec = write_spec(tmp_path, {"x": x, "y": [f"c{int(v * 40)}" for v in x]}, {"target": "y"}, search=limits)
    adanet("search", spec, "--out", tmp_path / "run", "--set", "summaries=false", "--set", "ensemblers=[mean]")
    text = read_page(tmp_path / "run").text
    assert "Only the 30 most frequent classes" in text and "Not listed: 20 iterations" in text
    assert (tmp_path / "run/report.html").stat().st_size < 250_000


def test_what_is_not_a_whole_run_is_refused_and_left_alone(adanet, tmp_path):
    adanet("report", tmp_path / "absent", status=2)
    run = search(adanet, tmp_path, "flag")
    page = (run / "report.html").read_bytes()
    (run / "report.findings").write_bytes((run / "report.findings").read_bytes()[:-9])
    adanet("report", run, status=2)
    assert (run / "report.html").read_bytes() == page
