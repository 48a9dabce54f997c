"""Rewrites the generated files. With --check it only reports those that are out of date."""

import argparse
import sys
from pathlib import Path

import generate_core_interface
import generate_factors
import generate_interface
import generate_operations
import generate_presets
import generate_rsa_keys
import generate_sha512
import generate_sources
import generate_twiddles
from figures import areas, manual, store


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--project", type=Path, default=Path(__file__).resolve().parents[1])
    arguments = parser.parse_args()
    files = generate_interface.generate(arguments.project) | generate_factors.generate()
    files |= generate_rsa_keys.generate() | generate_operations.generate(arguments.project)
    files |= manual.generate(arguments.project)
    files |= generate_core_interface.generate(arguments.project)
    files |= areas.generate(store.from_text((arguments.project / store.FILE).read_text()))
    files |= generate_presets.generate(arguments.project) | generate_sha512.generate()
    files |= generate_sources.generate(arguments.project) | generate_twiddles.generate()
    stale = False
    for name, text in files.items():
        path = arguments.project / name
        if path.exists() and path.read_text() == text:
            continue
        if arguments.check:
            print(f"{name} is out of date: run `make generate`", file=sys.stderr)
            stale = True
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
