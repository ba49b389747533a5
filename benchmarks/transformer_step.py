"""Times the example FT-Transformer's training step on adult, beside PyTorch's (eager, fused AdamW)."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import torch
from common import REPOSITORY, make_parser, print_table, search, verdict
from torch import nn

BATCH = 256
BLOCKS = 3
HEADS = 8
DROPOUT = 0.1
TARGET = "income"
TARGET_SPEEDUP = 1.3
# A small one, and the paper's.
WIDTHS = (64, 192)


class Block(nn.Module):
    def __init__(self, width: int, number: int) -> None:
        super().__init__()
        self.is_last = number == BLOCKS - 1
        self.attention_norm = nn.LayerNorm(width) if number > 0 else nn.Identity()
        self.queries, self.keys, self.values, self.mix = (nn.Linear(width, width) for _ in range(4))
        self.norm = nn.LayerNorm(width)
        self.value_and_gate = nn.Linear(width, 2 * (width * 4 // 3))
        self.output = nn.Linear(width * 4 // 3, width)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        def by_head(tokens: torch.Tensor) -> torch.Tensor:
            return tokens.view(len(tokens), tokens.shape[1], HEADS, -1).transpose(1, 2)

        sources = self.attention_norm(x)
        x, asking = (x[:, :1], sources[:, :1]) if self.is_last else (x, sources)
        parts = by_head(self.queries(asking)), by_head(self.keys(sources)), by_head(self.values(sources))
        mixed = nn.functional.scaled_dot_product_attention(*parts, dropout_p=DROPOUT)
        x = x + self.mix(mixed.transpose(1, 2).flatten(2))
        value, gate = self.value_and_gate(self.norm(x)).chunk(2, dim=-1)
        result: torch.Tensor = x + self.output(nn.functional.dropout(value * gate.relu(), DROPOUT))
        return result


class Transformer(nn.Module):
    def __init__(self, numbers: int, categories: int, levels: int, width: int) -> None:
        super().__init__()
        self.summary = nn.Parameter(0.1 * torch.randn(1, 1, width))
        self.numbers = nn.Parameter(0.1 * torch.randn(numbers, width))
        self.columns = nn.Parameter(0.1 * torch.randn(numbers + categories, width))
        self.levels = nn.Embedding(levels, width)
        self.blocks = nn.Sequential(*(Block(width, number) for number in range(BLOCKS)))
        self.head = nn.Sequential(nn.Flatten(), nn.LayerNorm(width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, numbers: torch.Tensor, codes: torch.Tensor) -> torch.Tensor:
        tokens = torch.cat([numbers[..., None] * self.numbers, self.levels(codes)], dim=1) + self.columns
        logits: torch.Tensor = self.head(self.blocks(torch.cat([self.summary.expand(len(tokens), 1, -1), tokens], 1)))
        return logits


def torch_milliseconds(table: pd.DataFrame, width: int, threads: int, steps: int) -> float:
    torch.set_num_threads(threads)
    numeric = table.select_dtypes("number")
    numbers = torch.tensor(((numeric - numeric.mean()) / numeric.std()).to_numpy(), dtype=torch.float32)
    levels = table.drop(columns=[*numeric.columns, TARGET]).apply(lambda cells: cells.factorize()[0] + 1)
    sizes = levels.max() + 1
    codes = torch.tensor((levels + sizes.cumsum() - sizes).to_numpy())
    labels = torch.tensor(table[TARGET].factorize()[0], dtype=torch.float32)[:, None]
    network = Transformer(numbers.shape[1], codes.shape[1], int(sizes.sum()), width)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=1e-5, fused=True)

    def run(count: int) -> None:
        for rows in torch.randint(len(table), (count, BATCH)):
            optimizer.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(network(numbers[rows], codes[rows]), labels[rows]).backward()
            optimizer.step()

    run(3)
    start = time.perf_counter()
    run(steps)
    return 1e3 * (time.perf_counter() - start) / steps


def adanet_milliseconds(program: Path, plugin: Path, table: Path, width: int, threads: int, steps: int) -> float:
    """The whole job's time for each step, with building the network and predicting a few rows."""
    network = {"width": width, "blocks": BLOCKS, "heads": HEADS, "dropout": DROPOUT}
    settings = {
        "generator": {"type": "pool", "candidates": [{"type": "ft_transformer", **network, "patience": 0}]},
        "search": {"max_iterations": 1, "max_iteration_steps": steps, "time_limit": 3600, "threads": threads},
        "validation.holdout": 0.003,
        "summaries": False,
    }
    with tempfile.TemporaryDirectory() as folder:
        run = search(program, Path(folder), "--train", table, "--target", TARGET, "--plugin", plugin, settings=settings)
        return float(1e3 * run.reports()[0]["attributes"]["seconds"] / steps)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("adult", type=Path, help="the adult table's train.csv")
    parser.add_argument("--plugin", type=Path, default=REPOSITORY / "build" / "architectures" / "libft_transformer.so")
    parser.add_argument("--steps", type=int, default=40, help="for each measurement")
    parser.add_argument("--repeats", type=int, default=3, help="alternating measurements, of which the median counts")
    arguments = parser.parse_args()
    torch.set_flush_denormal(True)
    table = pd.read_csv(arguments.adult)

    rows = [["width", "threads", "adanet ms", f"PyTorch {torch.__version__} ms", "speed-up", "target", ""]]
    for width in WIDTHS:
        for threads in (1, 2):
            case = width, threads, arguments.steps
            pairs = [
                (
                    adanet_milliseconds(arguments.program, arguments.plugin, arguments.adult, *case),
                    torch_milliseconds(table, *case),
                )
                for _ in range(arguments.repeats)
            ]
            ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
            figures = [f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.2f}", f"{TARGET_SPEEDUP:g}"]
            rows.append([str(width), str(threads), *figures, verdict(theirs / ours >= TARGET_SPEEDUP)])
    print_table(rows)
    return 0 if all(row[-1] == verdict(True) for row in rows[1:]) else 1


if __name__ == "__main__":
    sys.exit(main())
