"""How long reading takes: a long table, the same with decimal commas, a wide one, and Fashion-MNIST."""

import argparse
import resource
import tempfile
from pathlib import Path

from common import BINARIES, print_table, search, write_synthetic_table


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=Path, default=Path("/usr/share/datasets/fashion-mnist"))
    images = parser.parse_args().images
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
            before = cpu_seconds()
            # Too short a limit to train anything, so the run is the reading.
            run = search(BINARIES / "adanet", folder / "run", "--train", *words, "--time-limit", 1e-3, "--threads", 1)
            rows.append([name, f"{run.seconds:.2f}", f"{cpu_seconds() - before:.2f}"])
        print_table(rows)


if __name__ == "__main__":
    main()
