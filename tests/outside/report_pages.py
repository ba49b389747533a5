"""Small searches to report on, and a reader for their pages."""

import csv
import json
from html.parser import HTMLParser

import numpy as np


class Page(HTMLParser):
    """A page's elements, its text, and its tables as rows of cells."""

    def __init__(self, source):
        super().__init__()
        self.elements, self.tables, self.text = [], [], ""
        self.in_cell = False
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("td", "th"):
            self.tables[-1][-1].append("")
            self.in_cell = True
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag):
        self.in_cell &= tag != "table"

    def handle_data(self, data):
        self.text += data
        if self.in_cell:
            self.tables[-1][-1][-1] += data

    def rows_under(self, title):
        """The rows of every table that has a column of this title."""
        return [row for table in self.tables if title in table[0] for row in table[1:]]


def read_page(folder):
    return Page((folder / "report.html").read_text())


def sample_columns(rows=400):
    """`amount` is 3a + b and a little noise. Nothing depends on `noise`."""
    random = np.random.default_rng(0)
    a, b, noise, error = random.normal(size=(4, rows))
    return {
        "a": a,
        "b": b,
        "noise": noise,
        "amount": 3 * a + b + 0.1 * error,
        "flag": np.where(a + error > 0.5, "yes", "no"),
        "kind": np.array(["low", "middle", "high"])[np.digitize(b + 0.5 * error, [-1, 0.3])],
    }


def write_spec(folder, columns, head, candidate="linear", **keys):
    """Writes the columns as train.csv, and a spec that trains on it in a moment."""
    with (folder / "train.csv").open("w", newline="") as file:
        csv.writer(file).writerows([columns.keys(), *zip(*columns.values(), strict=True)])
    spec = {
        "data": {"train": "train.csv"},
        "head": head,
        "validation": {"folds": 2},
        "generator": {"type": "pool", "candidates": [candidate]},
        "search": {"max_iterations": 2, "max_iteration_steps": 200},
    }
    (folder / "spec.yaml").write_text(json.dumps(spec | keys))
    return folder / "spec.yaml"


def search(adanet, folder, target, *arguments, rows=400, **keys):
    """Predicts one of the sample's targets, and returns the run's folder."""
    columns = {name: cells for name, cells in sample_columns(rows).items() if name in ("a", "b", "noise", target)}
    adanet("search", write_spec(folder, columns, {"target": target}, **keys), "--out", folder / "run", *arguments)
    return folder / "run"
