"""Runs the Fashion-MNIST specs in configs/ on two threads, and scores each once on the test images.

The data is Debian's package dataset-fashion-mnist. Times are of the whole process, reading included.
"""

import argparse
import resource
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import BINARIES, print_table, search, verdict

CONFIGS = Path(__file__).resolve().parent.parent / "configs"
DATA = Path("/usr/share/datasets/fashion-mnist")


@dataclass(frozen=True)
class Target:
    accuracy: float
    seconds: float


# The original AdaNet takes 26 s for the dnn spec's search, on two Zen 3 cores.
TARGETS = {"dnn": Target(0.845, 26 / 12), "cnn": Target(0.92, 600)}


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=BINARIES / "adanet")
    parser.add_argument("--only", choices=TARGETS)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    rows = [["spec", "test accuracy", "target", "seconds", "target", "CPU seconds", ""]]
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for name in [arguments.only] if arguments.only else TARGETS:
            spec, target = CONFIGS / f"fashion_mnist_{name}.yaml", TARGETS[name]
            before = child_seconds()
            run = search(arguments.program, Path(folder) / name, spec, "--threads", 2, "--seed", arguments.seed)
            used = child_seconds() - before
            scores = run.evaluate(DATA / "t10k-images-idx3-ubyte.gz", "--labels", DATA / "t10k-labels-idx1-ubyte.gz")
            accuracy = scores["accuracy"]
            met = accuracy >= target.accuracy and run.seconds <= target.seconds
            all_met &= met
            times = [f"{seconds:.2f}" for seconds in (run.seconds, target.seconds, used)]
            rows.append([spec.name, f"{accuracy:.4f}", f"{target.accuracy:g}", *times, verdict(met)])
    print_table(rows)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
