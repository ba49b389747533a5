"""How long reading takes: a long table, the same with decimal commas, a wide one, and Fashion-MNIST."""

import tempfile
from operator import attrgetter
from pathlib import Path

from common import FASHION_MNIST, make_parser, print_table, search, write_synthetic_table

# Next to no training, so that the run is nearly all reading.
ONE_STEP = {
    "generator": {"type": "pool", "candidates": [{"type": "linear", "max_steps": 1}]},
    "search.max_iterations": 1,
    "validation.holdout": 0.02,
    "summaries": False,
}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--images", type=Path, default=FASHION_MNIST)
    arguments = parser.parse_args()
    program, images = arguments.program, arguments.images
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        long, commas, wide = folder / "long.csv", folder / "commas.csv", folder / "wide.csv"
        write_synthetic_table(long, 100_000, 50, seed=0)
        write_synthetic_table(wide, 1000, 5000, seed=0)
        commas.write_text(long.read_text().replace(",", ";").replace(".", ","))
        labels = images / "train-labels-idx1-ubyte.gz"
        cases = {
            "100,000 rows of 50 numbers": (long, "--target", "y"),
            "The same with decimal commas": (commas, "--target", "y"),
            "1,000 rows of 5,000 numbers": (wide, "--target", "y"),
            "60,000 images, gzipped IDX": (images / "train-images-idx3-ubyte.gz", "--train-labels", labels),
        }
        rows = [["Input", "Seconds", "CPU seconds"]]
        for name, words in cases.items():
            runs = (
                search(program, folder / "run", "--train", *words, "--threads", 1, settings=ONE_STEP) for _ in range(3)
            )
            run = min(runs, key=attrgetter("seconds"))
            rows.append([name, f"{run.seconds:.2f}", f"{run.cpu_seconds:.2f}"])
        print_table(rows)


if __name__ == "__main__":
    main()
