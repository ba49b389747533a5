"""Orders the recipes of `auto`'s portfolio by what each adds to a mixture of those before it, for its cost.

Each table of each SUITE gets one search, whose candidates' held-out and test logits are kept in KEEP. With those there,
a run takes seconds. Weights are fitted on the held-out rows, and a gain is the fall in test loss, so give it no
split that is to rate the search.
"""

import json
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from common import make_parser, output_of, print_table
from safetensors.numpy import load_file
from scipy.optimize import minimize
from scipy.special import log_softmax
from tables import Floats, Table, read_suite

MOST_ROWS = 8000
SHRINKAGE = 15
# No one table may decide the order.
MOST_GAIN = 0.03


@dataclass(frozen=True)
class Library:
    """One table's recipes. Logits and labels go by "heldout/NAME" and "test/NAME"."""

    task: str
    arrays: dict[str, Floats]
    seconds: dict[str, float]

    @staticmethod
    def read(task: str, path: Path) -> "Library":
        stored = load_file(path)
        arrays = {f"{part}/labels": stored[f"{part}/labels"] for part in ("heldout", "test")}
        seconds = {}
        for report in json.loads(path.with_suffix(".json").read_text()):
            # A replay takes its rehearsal's place. Variations end in a number.
            if recipe := re.fullmatch(r"t\d+_(\D+?)(_replay)?", report["name"]):
                seconds[recipe[1]] = report["seconds"]
                arrays |= {f"{part}/{recipe[1]}": stored[f"{part}/{report['name']}"] for part in ("heldout", "test")}
        sampled = {
            name: rows[:: len(rows) // MOST_ROWS + 1 if name.startswith("heldout") else 1].astype(float)
            for name, rows in arrays.items()
        }
        return Library(task, sampled, seconds)

    def loss(self, logits: Floats, labels: Floats) -> tuple[float, Floats]:
        """The negative log-likelihood of all the rows, and its gradient."""
        if self.task == "regression":
            squares = np.mean((logits - labels) ** 2)
            return len(labels) * np.log(squares) / 2, (logits - labels) / squares
        if self.task == "binary":
            return float(np.sum(np.logaddexp(0, logits) - labels * logits)), (1 + np.tanh(logits / 2)) / 2 - labels
        logs = log_softmax(logits, axis=1)
        return -float(np.sum(labels * logs)), np.exp(logs) - labels

    def log_error(self, recipes: list[str]) -> float:
        """The logarithm of the mixture's test log loss or RMSE. With no recipe, that of the worst alone."""
        known = [name for name in recipes if name in self.seconds]
        if not known:
            return max(self.log_error([name]) for name in self.seconds)
        heldout, test = (
            np.stack([self.arrays[f"{part}/{name}"] for name in known], -1) for part in ("heldout", "test")
        )

        def objective(weights: Floats) -> tuple[float, Floats]:
            loss, slopes = self.loss(heldout @ weights, self.arrays["heldout/labels"])
            penalty = SHRINKAGE * float(np.sum(weights**2)) / 2
            return loss + penalty, np.tensordot(slopes, heldout, 2) + SHRINKAGE * weights

        start = np.full(len(known), 1 / len(known))
        weights = minimize(objective, start, jac=True, bounds=[(0, None)] * len(known), tol=1e-6).x
        loss = self.loss(test @ weights, self.arrays["test/labels"])[0] / len(test)
        return float(loss if self.task == "regression" else np.log(loss))

    def cost(self, recipe: str) -> float:
        """Over that of the table's median recipe."""
        return self.seconds.get(recipe, 0) / statistics.median(self.seconds.values())


def record(program: Path, table: Table, seconds: float, path: Path) -> None:
    spec = {
        "data": {"train": str(table.train.resolve()), "test": str(table.test.resolve())},
        "head": {"type": table.task, "target": table.target},
        "search": {"time_limit": seconds},
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".yaml").write_text(json.dumps(spec))
    path.with_suffix(".json").write_text(output_of(program, path.with_suffix(".yaml"), path))


def print_order(libraries: list[Library]) -> None:
    left = sorted({name for library in libraries for name in library.seconds})
    chosen: list[str] = []
    rows = [["recipe", "tables", "gain", "cost"]]
    while left:
        before = [library.log_error(chosen) for library in libraries]
        figures = {}
        for name in left:
            tried = [(each, error) for each, error in zip(libraries, before, strict=True) if name in each.seconds]
            gains = np.array([error - each.log_error([*chosen, name]) for each, error in tried])
            gain = np.mean(np.clip(gains, -MOST_GAIN, MOST_GAIN) if chosen else gains)
            figures[name] = (len(tried), gain, statistics.fmean(each.cost(name) for each, _ in tried))
        # The first may be all that there is time for, so it is simply the best.
        best = max(left, key=lambda name: figures[name][1] / (figures[name][2] if chosen else 1))
        rows.append(
            [best, *(form.format(x) for form, x in zip(("{}", "{:.2%}", "{:.1f}"), figures[best], strict=True))]
        )
        chosen.append(best)
        left.remove(best)
    print_table(rows)


def main() -> None:
    parser = make_parser(__doc__, "candidate_outputs")
    parser.add_argument("keep", type=Path)
    parser.add_argument("suites", type=Path, nargs="+")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--tables", nargs="+", help="only these")
    arguments = parser.parse_args()
    libraries = []
    for suite in arguments.suites:
        for table in read_suite(suite, arguments.tables):
            path = arguments.keep / suite.resolve().name / f"{table.name}.safetensors"
            if not path.with_suffix(".json").exists():
                record(arguments.program, table, arguments.seconds, path)
            libraries.append(Library.read(table.task, path))
    print_order(libraries)


if __name__ == "__main__":
    main()
