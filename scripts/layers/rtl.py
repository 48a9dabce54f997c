"""Checks that the RTL's imports and instances only ever point downwards."""

import re
from collections.abc import Iterator
from pathlib import Path

# From the top down. A file uses its own folder, and the folders on lines below its own.
LAYERS = [
    ["vivado", "research/*"],
    ["zyntru_coprocessor.sv", "core"],
    ["shell", "mover"],
    ["units/*"],
    ["units/common"],
    ["engines/zyntru_engine.sv"],
    ["engines/*"],
    ["engines/common"],
    ["common"],
    ["zyntru_design_pkg.sv", "presets/*", "core/everything"],
    ["common/zyntru_options_pkg.sv"],
    ["registers"],
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def part_of(path: Path) -> tuple[str, int] | None:
    """The file or folder that it counts as, and its depth. `units/*` is a part for each unit."""
    for part in path, *path.parents[:-1]:
        patterns = [part] if part == path else [part, part.parent / "*"]
        for pattern in patterns:
            if pattern.as_posix() in DEPTH:
                return part.as_posix(), DEPTH[pattern.as_posix()]
    return None


def code_of(path: Path) -> str:
    """Without comments and strings, but with all its lines."""
    skipped = r'//[^\n]*|/\*.*?\*/|"[^"\n]*"'
    return re.sub(skipped, lambda found: "\n" * found[0].count("\n"), path.read_text(), flags=re.S)


def violations(folder: Path) -> Iterator[str]:
    """`folder` is hw/. Any mention of a module or a package counts as a use of it."""
    paths = sorted([*folder.rglob("*.sv"), *folder.rglob("*.v")])
    codes = {path.relative_to(folder): code_of(path) for path in paths}
    parts = {path: part for path in codes if (part := part_of(path))}
    # Each preset defines the design package anew, so a name may have several homes.
    homes: dict[str, dict[str, int]] = {}
    for path, (name, depth) in parts.items():
        for defined in re.findall(r"^\s*(?:module|package|interface)\s+(\w+)", codes[path], re.M):
            homes.setdefault(defined, {})[name] = depth

    for path, code in codes.items():
        if path not in parts:
            yield f"{path}: give it a layer in scripts/layers/rtl.py"
            continue
        user, depth = parts[path]
        for number, line in enumerate(code.splitlines(), start=1):
            for word in dict.fromkeys(re.findall(r"\w+", line)):
                if word in homes and user not in homes[word] and min(homes[word].values()) <= depth:
                    yield f"{path}:{number}: {user} may not use {word}, which is not below it"
