"""Checks that the Python package's imports only ever point downwards."""

import ast
from collections.abc import Iterator
from pathlib import Path

# From the top down. A module or package imports only from lines below its own.
LAYERS = [
    ["__main__"],
    ["cli"],
    ["__init__"],
    ["engines", "pynq", "notebooks"],
    ["core"],
    ["measure", "kat"],
    ["rtl"],
    ["formats"],
    ["encryption"],
    ["kem"],
    ["key_formats"],
    ["scheme", "ring", "rsa"],
    ["context", "check"],
    ["ports", "packet"],
    ["_binding"],
    ["_system", "offload"],
    ["errors", "interface", "foreign", "_aliases"],
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}


def imported_names(source: str) -> Iterator[tuple[int, str]]:
    """Each import's line and dotted name, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.lineno, f"{node.module}.{alias.name}") for alias in node.names)


def violations(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*.py")):
        shown = path.relative_to(folder)
        importer = shown.parts[0].removesuffix(".py")
        if importer not in DEPTH:
            yield f"{shown}: give {importer} a layer in scripts/layers/python.py"
            continue
        for line, name in imported_names(path.read_text()):
            top, part, *_ = [*name.split("."), "__init__"]
            # Any other name, such as an alias, comes from the package's own __init__.py.
            part = part if part in DEPTH else "__init__"
            if top == "zyntru" and part != importer and DEPTH[part] <= DEPTH[importer]:
                yield f"{shown}:{line}: {importer} may not import {name}, which is not below it"
