"""Times a convolutional network's training step beside PyTorch's (eager, fused Adam, the faster memory layout).

adanet's step is the difference between a long search and a search of one step, so it includes drawing and standardising
the batch and writing summaries. PyTorch gets its batch ready-made.
"""

import argparse
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from common import make_parser, print_table, search, verdict

TARGET_RATIO = 1.25
CLASSES = 10
HIDDEN = 128


@dataclass(frozen=True)
class Case:
    side: int
    channels: int
    filters: tuple[int, ...]
    convolutions: int
    batch: int

    def __str__(self) -> str:
        return f"{self.side}x{self.side}x{self.channels}, filters {list(self.filters)}, {self.convolutions} in a block"


CASES = (Case(28, 1, (32,), 1, 64), Case(28, 1, (32, 64), 2, 128), Case(32, 3, (64, 128, 256), 1, 64))


def adanet_seconds(arguments: argparse.Namespace, case: Case, folder: Path) -> float:
    random = np.random.default_rng(0)
    np.save(folder / "x.npy", random.random((2 * case.batch, case.side, case.side, case.channels), dtype=np.float32))
    np.save(folder / "y.npy", np.arange(2 * case.batch) % CLASSES)

    def seconds(steps: int) -> float:
        network = {"type": "cnn", "filters": case.filters, "convolutions": case.convolutions, "hidden": [HIDDEN]}
        settings = {
            "data": {"train": str(folder / "x.npy"), "train_labels": str(folder / "y.npy")},
            "head": {"target": "label", "type": "multiclass"},
            "validation": "none",
            "search": {"max_iterations": 1, "max_iteration_steps": steps, "threads": arguments.threads},
            "generator": {"type": "pool", "candidates": [network | {"batch_size": case.batch}]},
        }
        return search(arguments.program, folder / "run", settings=settings).seconds

    return float((seconds(1 + arguments.steps) - seconds(1)) / arguments.steps)


def torch_network(case: Case) -> torch.nn.Module:
    layers: list[torch.nn.Module] = []
    side, channels = case.side, case.channels
    for filters in case.filters:
        for position in range(case.convolutions):
            layers.append(torch.nn.Conv2d(channels, filters, 3, padding=1, bias=False))
            if position == 0:
                layers.append(torch.nn.MaxPool2d(2))
            layers += [torch.nn.BatchNorm2d(filters), torch.nn.ReLU(inplace=True)]
            channels = filters
        side //= 2
    dense = [torch.nn.Linear(side * side * channels, HIDDEN), torch.nn.ReLU(), torch.nn.Linear(HIDDEN, CLASSES)]
    return torch.nn.Sequential(*layers, torch.nn.Flatten(), *dense)


def torch_seconds(case: Case, steps: int, layout: torch.memory_format) -> float:
    network = torch_network(case).to(memory_format=layout)
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    images = torch.randn(case.batch, case.channels, case.side, case.side).to(memory_format=layout)
    labels = torch.randint(CLASSES, (case.batch,))

    def train(count: int) -> float:
        start = time.perf_counter()
        for _ in range(count):
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(network(images), labels).backward()
            optimizer.step()
        return (time.perf_counter() - start) / count

    train(2)
    return train(steps)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--steps", type=int, default=15, help="for each measurement")
    parser.add_argument("--repeats", type=int, default=3, help="alternating measurements, of which the median counts")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)

    rows = [["network", "batch", "adanet ms", f"PyTorch {torch.__version__} ms", "ratio", f"at most {TARGET_RATIO}"]]
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            layout = min((torch.contiguous_format, torch.channels_last), key=lambda x: torch_seconds(case, 3, x))
            pairs = [
                (adanet_seconds(arguments, case, Path(folder)), torch_seconds(case, arguments.steps, layout))
                for _ in range(arguments.repeats)
            ]
            ours, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
            met = ours <= TARGET_RATIO * theirs
            all_met &= met
            figures = [f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}"]
            rows.append([str(case), str(case.batch), *figures, verdict(met)])
    print_table(rows)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
