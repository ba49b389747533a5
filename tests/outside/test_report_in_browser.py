"""Headless Chromium must lay the pages out, load nothing for them, and keep users' names as text."""

import csv
import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import numpy as np
import pytest
from report_pages import Page, sample_columns, write_spec

SCRIPT = "<script>alert(1)</script>"
QUOTES = "\"><img src=x onerror='a'>&lt;"

PROBE = """<script>
document.querySelectorAll("details").forEach(fold => fold.open = true);
const inside = (a, b) => a.left > b.left - 2 && a.right < b.right + 2 && a.top > b.top - 2 && a.bottom < b.bottom + 2;
const box = element => element.getBoundingClientRect();
document.body.dataset.layout = JSON.stringify({
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  drawings: [...document.querySelectorAll("svg")].filter(svg => box(svg).width > 200 && box(svg).height > 30).length,
  clipped: [...document.querySelectorAll("svg text, svg path[d^=M]")]
    .filter(part => !inside(box(part), box(part.closest("svg")))).map(part => part.outerHTML),
});
document.currentScript.remove();
</script>"""


@pytest.fixture(scope="module")
def browse(tmp_path_factory):
    """Checks what holds for every page, and returns it as the browser built it."""
    if not shutil.which("chromium"):
        pytest.exit("Skipped: these tests need chromium", returncode=1 if os.environ.get("ADANET_NO_SKIPS") else 77)
    scratch = tmp_path_factory.mktemp("browser")

    def run(folder, width=1100):
        # Without its policy, so that the probe runs, and so would anything that escaping had let through.
        source, policies = re.subn(
            "<meta http-equiv=Content-Security-Policy.*", "", (folder / "report.html").read_text()
        )
        assert policies == 1
        (scratch / "page.html").write_text(source + PROBE)
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ]
        flags += ["--no-sandbox", f"--user-data-dir={scratch}/profile", f"--window-size={width},900", "--dump-dom"]
        command = ["chromium", *flags, (scratch / "page.html").as_uri()]
        page = Page(subprocess.run(command, capture_output=True, text=True, check=True).stdout)

        for tag, attributes in page.elements:
            assert tag not in ("script", "img", "link", "iframe", "object")
            assert not any(name == "src" or name.startswith("on") for name in attributes)
            assert attributes.get("href", "#").startswith(("#", "./"))
            assert not re.search("nan|inf", attributes.get("d", "") + attributes.get("style", ""))
        assert "url(" not in source
        layout = json.loads(dict(page.elements)["body"]["data-layout"])
        assert layout == {"overflow": 0, "drawings": source.count("<svg"), "clipped": []}
        return page

    return run


def test_a_classifiers_page_keeps_markup_in_names_as_text(adanet, browse, tmp_path):
    sample = sample_columns()
    columns = {
        SCRIPT: sample["a"],
        "level": np.where(sample["b"] > 0, SCRIPT, QUOTES),
        "<script>": [1] * len(sample["a"]),
        QUOTES: np.where(sample["flag"] == "yes", SCRIPT, QUOTES),
    }
    adanet("search", write_spec(tmp_path, columns, {"target": QUOTES}), "--out", tmp_path / "run")
    adanet("report", tmp_path / "run")
    page = browse(tmp_path / "run")
    assert f"Predicting {QUOTES}" in page.text and "column '<script>' is left out" in page.text
    assert {row[0] for row in page.rows_under("Recall")} == {SCRIPT, QUOTES}
    assert page.rows_under("Rise in average_loss")[0][0] == SCRIPT
    assert [row[:2] for row in page.rows_under("Missing")] == [[SCRIPT, "number"], ["level", "category"]]
    assert all(title in page.text for title in ("Confusion matrix", "ROC curve", "Calibration"))


def test_a_regressors_page_fits_a_narrow_window_with_huge_numbers(adanet, browse, tmp_path):
    sample = sample_columns()
    columns = {"a": sample["a"], "long" * 50: sample["b"], "y": 1e9 * sample["amount"]}
    adanet("search", write_spec(tmp_path, columns, {"target": "y"}), "--out", tmp_path / "run")
    assert "Distribution of residuals" in browse(tmp_path / "run", width=500).text


def test_a_batchs_page_compares_groups_and_links_to_their_runs(adanet, browse, tmp_path):
    write_spec(tmp_path, sample_columns(), {"target": "flag"})
    runs = [{"name": "good"}, {"name": "bad", "head": {"target": SCRIPT}}]
    (tmp_path / "batch.yaml").write_text(json.dumps({"base": "spec.yaml", "runs": runs, "matrix": {"seed": [1, 2]}}))
    out = tmp_path / "out"
    adanet("batch", tmp_path / "batch.yaml", "--out", out, status=1)
    page = browse(out)

    with (out / "summary.csv").open() as file:
        losses = [float(row["average_loss"]) for row in csv.DictReader(file) if row["status"] == "finished"]
    good, bad = page.rows_under("Finished")[:2]
    assert (good[1], bad[1]) == ("2 of 2", "0 of 2") and SCRIPT in page.text
    assert list(map(float, good[2].split("±"))) == pytest.approx([np.mean(losses), np.std(losses, ddof=1)], 1e-3)
    links = [attributes["href"] for tag, attributes in page.elements if tag == "a" and attributes["href"][0] == "."]
    assert [str(out / unquote(link)) for link in links] == adanet("report", out).split()
