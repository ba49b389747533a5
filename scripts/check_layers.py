#!/usr/bin/env python3
"""Checks the source against the table of folders in docs/architecture.md.

A file includes only its own folder and those listed before it. The .cpp files at the top of a layer implement its
interface, and so may use all of that layer. Every folder is listed, none is a heap, and tests mirror the folders.

Usage: check_layers.py [ROOT]
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

TABLE = Path("docs/architecture.md")
TABLE_ROW = re.compile(r"^\| `([\w/]+)/` \|", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
# A header and its source count once. More than this no longer fit in a glance.
MOST_NAMES_IN_FOLDER = 16


def layer_of(folder: Path) -> Path:
    return Path(folder.parts[0])


def sources_by_folder(root: Path, tops: set[Path]) -> dict[Path, list[Path]]:
    found = defaultdict(list)
    for top in sorted(tops):
        for file in sorted((root / top).rglob("*")):
            if file.suffix in {".h", ".cpp"}:
                found[file.parent.relative_to(root)].append(file.relative_to(root))
    return found


def allowed_for(file: Path, folders: list[Path]) -> set[Path]:
    allowed = set(folders[: folders.index(file.parent) + 1])
    if file.suffix == ".cpp":
        allowed.update(folder for folder in folders if layer_of(folder) == file.parent)
    return allowed


def include_faults(root: Path, file: Path, allowed: set[Path]) -> Iterator[str]:
    for number, line in enumerate((root / file).read_text(encoding="utf-8").splitlines(), start=1):
        found = INCLUDE.match(line)
        if not found:
            continue
        included = Path(found[1])
        if ".." in included.parts:
            yield f"{file}:{number}: name {included} from the repository's root"
        elif len(included.parts) > 1 and (root / layer_of(included)).is_dir() and included.parent not in allowed:
            yield f"{file}:{number}: {file.parent}/ may not include {included}"


def faults(root: Path, folders: list[Path]) -> Iterator[str]:
    layers = {layer_of(folder) for folder in folders}
    sources = sources_by_folder(root, layers)
    for folder in folders:
        if folder not in sources:
            yield f"{TABLE} lists {folder}/, which has no source"
    for folder, files in sources.items():
        if folder not in folders:
            yield f"{folder}/ is not listed in {TABLE}"
            continue
        if (names := len({file.stem for file in files})) > MOST_NAMES_IN_FOLDER:
            yield f"{folder}/ has {names} names, and the limit is {MOST_NAMES_IN_FOLDER}; divide it"
        for file in files:
            yield from include_faults(root, file, allowed_for(file, folders))
    for folder in sources_by_folder(root, {"tests" / layer for layer in layers}):
        if folder.relative_to("tests") not in folders:
            yield f"{folder}/ mirrors no folder of the source"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    folders = [Path(name) for name in TABLE_ROW.findall((root / TABLE).read_text(encoding="utf-8"))]
    if not folders:
        sys.exit(f"{TABLE} has no table of folders")
    found = list(faults(root, folders))
    print("\n".join(found) or f"Includes respect the order of {len(folders)} folders")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
