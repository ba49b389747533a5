#!/usr/bin/env python3
"""Checks that each layer includes only itself and the layers below it.

Usage: check_layers.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def read_layers(root: Path) -> list[str]:
    """The layers' folders, bottom first."""
    found = re.search(r"set\(ADANET_LAYERS\s([^)]+)\)", (root / "CMakeLists.txt").read_text(encoding="utf-8"))
    if not found:
        sys.exit("CMakeLists.txt does not set ADANET_LAYERS")
    return found[1].split()


def faults_in(file: Path, root: Path, allowed: list[str]) -> Iterator[str]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
        found = INCLUDE.match(line)
        if not found:
            continue
        place = f"{file.relative_to(root)}:{number}"
        parts = Path(found[1]).parts
        if ".." in parts:
            yield f"{place}: name {found[1]} from the repository's root"
        elif len(parts) > 1 and parts[0] not in allowed and (root / parts[0]).is_dir():
            yield f"{place}: the layer {allowed[-1]} may not include {found[1]}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    layers = read_layers(root)
    faults = [
        fault
        for height, layer in enumerate(layers, start=1)
        for file in sorted((root / layer).rglob("*"))
        if file.suffix in {".h", ".cpp"}
        for fault in faults_in(file, root, layers[:height])
    ]
    print("\n".join(faults) or f"Includes respect the layers: {' < '.join(layers)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
