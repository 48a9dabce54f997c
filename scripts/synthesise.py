"""Synthesises each preset and core for the 7 series with Yosys, and writes build/synth.json.

Area, logic delay and fan-outs are synthesised figures, without placement or routing. Cycles are
exact, from a simulation of the same RTL. The exit status is 1 if one breaks a limit in
hw/presets.json or hw/core/builds.json. Each optional unit of `full` is also synthesised alone.
"""

import argparse
import json
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from fanout import effective_loads, nets_of
from zyntru import core, packet
from zyntru._system.processes import side_by_side
from zyntru.interface import Fault, Opcode, Ring
from zyntru.measure import report
from zyntru.offload import FULL_PRESET
from zyntru.rtl import synthesis
from zyntru.rtl.builds import build_shell, read_presets
from zyntru.rtl.shell import Shell
from zyntru.rtl.synthesis import TOP
from zyntru.rtl.workshop import BUILD

# Each n with the ring and modulus of the scheme that uses it.
PRODUCTS = {
    509: (Ring.CYCLIC, 2048),
    677: (Ring.CYCLIC, 2048),
    701: (Ring.CYCLIC, 8192),
    761: (Ring.PRIME, 4591),
    821: (Ring.CYCLIC, 4096),
    1277: (Ring.PRIME, 7879),
    1373: (Ring.CYCLIC, 16384),
}
KINDS = {"ternary": Opcode.MULTIPLY_TERNARY, "large": Opcode.MULTIPLY}
RSA_BITS = [512, 1024, 1536, 2048, 3072, 4096]
REPORTED_NETS = 5
CORES = json.loads((core.designs.FOLDER / "builds.json").read_text())


def netlist_steps(preset: str, folder: Path) -> list[str]:
    return synthesis.netlist_steps(TOP, read_presets()[preset].sources, folder)


def fanouts(netlist: Path, top: str) -> dict[str, Any]:
    """The nets with the most loads, and those with the most once Vivado has replicated drivers."""
    nets = nets_of(netlist, top)
    worst = sorted(nets, key=effective_loads, reverse=True)[:REPORTED_NETS]
    largest = [net for net in nets[:REPORTED_NETS] if net not in worst]
    return {"fanout": effective_loads(worst[0]), "nets": worst + largest}


def netlist_of(name: str) -> Path:
    """Where measuring a preset or a core leaves its netlist."""
    return BUILD / "synth" / name / "netlist.json"


def synthesise(name: str, top: str, steps_in: Callable[[Path], list[str]]) -> dict[str, Any]:
    netlist = netlist_of(name)
    folder = netlist.parent
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    steps = [*steps_in(folder), f"write_json {netlist.name}"]
    return synthesis.measure(top, steps, folder) | fanouts(netlist, top)


def synthesise_unit(unit: str) -> dict[str, float]:
    """One of `full`'s optional units alone, without its share of the shell."""
    folder, top = BUILD / "synth/units" / unit, f"zyntru_{unit}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    steps = synthesis.netlist_steps(top, read_presets()[FULL_PRESET].sources, folder)
    return synthesis.measure(top, steps, folder)


def product_cycles(shell: Shell, opcode: Opcode, ring: Ring, n: int, q: int) -> int:
    """Slot to slot: what the command adds to a packet, from its decoding to its last write."""
    loads = packet.load(0, [1] * n, q) + packet.load_ternary(1, [1] * n)
    product = packet.command(opcode, target=2, n=n, q=q, argument=packet.operands(1, ring))
    without, with_product = (shell.run([*loads, *rest, packet.END]) for rest in ([], [product]))
    if with_product.fault != Fault.NONE:
        raise ValueError(f"the shell refused a product: {with_product.fault.name}")
    return with_product.cycles - without.cycles


def montgomery_cycles(shell: Shell, bits: int) -> int:
    product = packet.command(Opcode.MONTGOMERY, n=(bits + packet.RADIX_BITS) // packet.DIGIT_BITS)
    return shell.complete([product]).cycles - shell.complete().cycles


def count_cycles(preset: str) -> dict[str, int]:
    with Shell(build_shell(preset)) as shell:
        sizes = RSA_BITS if read_presets()[preset].has_montgomery else []
        return {f"{bits}/montgomery": montgomery_cycles(shell, bits) for bits in sizes} | {
            f"{n}/{kind}": product_cycles(shell, opcode, ring, n, q)
            for n, (ring, q) in PRODUCTS.items()
            for kind, opcode in KINDS.items()
        }


def measure(preset: str) -> dict[str, Any]:
    area = synthesise(preset, TOP, partial(netlist_steps, preset))
    return {"preset": preset, **area, "cycles": count_cycles(preset)}


def measure_core(name: str) -> dict[str, Any]:
    design = core.design(CORES[name].get("sets", []), CORES[name].get("operations", []))
    area = synthesise(name, core.designs.TOP, partial(core.measuring.netlist_steps, design))
    return {"preset": name, **area, "cycles": core.cycles(design)}


def limits_of(name: str) -> dict[str, float]:
    if name in CORES:
        return dict(CORES[name]["limits"])
    return read_presets()[name].limits | read_presets()[name].cycle_limits


def broken_limits(record: dict[str, Any]) -> list[str]:
    figures = record | record["cycles"]
    remedies = {"fanout": f": copy {record['nets'][0]['net']}, or mark it with max_fanout"}
    return [
        f"{record['preset']}: {name} is {figures[name]}, above the limit of {limit}"
        + remedies.get(name, "")
        for name, limit in limits_of(record["preset"]).items()
        if figures[name] > limit
    ]


def print_table(records: list[dict[str, Any]]) -> None:
    def row(title: str, values: list[Any]) -> None:
        cells = zip(values, (len(record["preset"]) for record in records), strict=True)
        print(f"{title:<48}" + "".join(f"{value:>{max(width + 2, 10)}}" for value, width in cells))

    print()
    row("", [record["preset"] for record in records])
    for name in ("lut", "ff", "dsp", "bram36", "logic_ns", "fanout"):
        row(f"{name} (synthesised)", [record[name] for record in records])
    for name in dict.fromkeys(name for record in records for name in record["cycles"]):
        row(f"{name} cycles (exact)", [record["cycles"].get(name, "-") for record in records])


def print_nets(record: dict[str, Any]) -> None:
    print(f"\n{record['preset']}: the largest fan-outs (synthesised)")
    for net in sorted(record["nets"], key=lambda net: -net["loads"]):
        mark = f", which Vivado is to split into nets of {net['max_fanout']}"
        print(f"{net['loads']:>6}  {net['net']}{mark if net['max_fanout'] else ''}")


def print_units(record: dict[str, Any]) -> None:
    if "units" in record:
        kinds = ["lut", "ff", "dsp", "bram36"]
        rows = ([unit, *(f"{area[k]:g}" for k in kinds)] for unit, area in record["units"].items())
        print(f"\n{record['preset']}: each optional unit alone (synthesised)")
        print(report.table(["unit", *kinds], rows, 1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*read_presets(), *CORES]
    parser.add_argument("--preset", choices=names, action="append", help="default: all")
    presets = parser.parse_args().preset or names
    units = read_presets()[FULL_PRESET].optional_units * (FULL_PRESET in presets)
    # The largest come last in the list, and must start first.
    jobs = {
        name: partial(measure_core if name in CORES else measure, name) for name in presets[::-1]
    }
    jobs |= {unit: partial(synthesise_unit, unit) for unit in units}
    found = dict(zip(jobs, side_by_side(lambda job: job(), list(jobs.values())), strict=True))
    if units:
        found[FULL_PRESET]["units"] = {unit: found[unit] for unit in units}
    records = [found[name] for name in presets]
    (BUILD / "synth.json").write_text(json.dumps(records, indent=2) + "\n")
    for are_cores in False, True:
        if alike := [record for record in records if (record["preset"] in CORES) == are_cores]:
            print_table(alike)
    for record in records:
        print_nets(record)
        print_units(record)
    broken = [line for record in records for line in broken_limits(record)]
    for line in broken:
        print(line, file=sys.stderr)
    return int(bool(broken))


if __name__ == "__main__":
    sys.exit(main())
