"""Times a network's training step beside PyTorch's (eager, fused Adam), one thread each.

The share of the peak counts only the matrix products, against the float32 rate that peak_rate.cpp measures.
"""

import itertools
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from common import make_parser, output_of, print_table, verdict


@dataclass(frozen=True)
class Case:
    widths: tuple[int, ...]
    batch: int
    target_speedup: float

    def operations(self) -> int:
        """Each layer has three products, but no gradient goes back to the inputs."""
        weights = [inputs * outputs for inputs, outputs in itertools.pairwise(self.widths)]
        return 2 * self.batch * (3 * sum(weights) - weights[0])


CASES = (
    Case((13, 64, 64, 1), 32, 10.0),
    Case((108, 128, 128, 128, 1), 256, 1.4),
    Case((784, 256, 256, 10), 256, 1.1),
)


def adanet_microseconds(program: Path, case: Case, seconds: float) -> float:
    return float(output_of(program, seconds, case.batch, *case.widths))


def torch_microseconds(case: Case, seconds: float) -> float:
    """PyTorch gets its batches ready-made, which adanet's step does not."""
    layers = []
    for inputs, outputs in itertools.pairwise(case.widths):
        layers += [torch.nn.Linear(inputs, outputs), torch.nn.ReLU()]
    network = torch.nn.Sequential(*layers[:-1])
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    classes = case.widths[-1]
    loss = torch.nn.functional.cross_entropy if classes > 1 else torch.nn.functional.mse_loss
    batches = itertools.cycle(
        [
            (
                torch.randn(case.batch, case.widths[0]),
                torch.randint(classes, (case.batch,)) if classes > 1 else torch.randn(case.batch, 1),
            )
            for _ in range(16)
        ]
    )

    def step() -> None:
        features, labels = next(batches)
        optimizer.zero_grad()
        loss(network(features), labels).backward()
        optimizer.step()

    for _ in range(20):
        step()
    start = time.perf_counter()
    steps = 0
    while time.perf_counter() - start < seconds:
        step()
        steps += 1
    return 1e6 * (time.perf_counter() - start) / steps


def main() -> int:
    parser = make_parser(__doc__, "training_step")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each measurement")
    parser.add_argument("--repeats", type=int, default=5, help="alternating measurements, of which the median counts")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    peak = max(float(output_of(arguments.program.with_name("peak_rate"))) for _ in range(arguments.repeats))
    print(f"The core's peak is {peak:.0f} GFLOPS\n")
    rows = [
        ["network", "batch", "adanet µs", "of the peak", f"PyTorch {torch.__version__} µs", "speed-up", "target", ""]
    ]
    all_met = True
    for case in CASES:
        pairs = [
            (
                adanet_microseconds(arguments.program, case, arguments.seconds),
                torch_microseconds(case, arguments.seconds),
            )
            for _ in range(arguments.repeats)
        ]
        ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
        met = theirs / ours >= case.target_speedup
        all_met &= met
        share = case.operations() / (1e3 * ours * peak)
        figures = [f"{ours:.1f}", f"{share:.0%}", f"{theirs:.1f}", f"{theirs / ours:.2f}", f"{case.target_speedup:g}"]
        rows.append(["-".join(map(str, case.widths)), str(case.batch), *figures, verdict(met)])
    print_table(rows)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
