"""Runs the Fashion-MNIST specs in configs/ on two threads, and scores each once on the test images.

The data is Debian's package dataset-fashion-mnist. Times are of the whole process, reading included.
"""

import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import FASHION_MNIST, REPOSITORY, make_parser, print_table, search, verdict

TEST_IMAGES = FASHION_MNIST / "t10k-images-idx3-ubyte.gz"
TEST_LABELS = FASHION_MNIST / "t10k-labels-idx1-ubyte.gz"


@dataclass(frozen=True)
class Target:
    accuracy: float
    seconds: float


# The original AdaNet takes 26 s for the dnn spec's search, on two Zen 3 cores.
TARGETS = {"dnn": Target(0.845, 26 / 12), "cnn": Target(0.92, 600)}


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--only", choices=TARGETS)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    rows = [["spec", "test accuracy", "target", "seconds", "target", "CPU seconds", ""]]
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for name in [arguments.only] if arguments.only else TARGETS:
            spec, target = REPOSITORY / "configs" / f"fashion_mnist_{name}.yaml", TARGETS[name]
            run = search(arguments.program, Path(folder) / name, spec, "--threads", 2, "--seed", arguments.seed)
            accuracy = run.evaluate(TEST_IMAGES, "--labels", TEST_LABELS)["accuracy"]
            met = accuracy >= target.accuracy and run.seconds <= target.seconds
            all_met &= met
            times = [f"{seconds:.2f}" for seconds in (run.seconds, target.seconds, run.cpu_seconds)]
            rows.append([spec.name, f"{accuracy:.4f}", f"{target.accuracy:g}", *times, verdict(met)])
    print_table(rows)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
