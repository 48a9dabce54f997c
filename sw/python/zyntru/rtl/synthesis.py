"""Area and logic delay by Yosys, for the 7 series, without placement or routing."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from zyntru.errors import DeviceError
from zyntru.rtl import designs, workshop
from zyntru.rtl.catalogue import ENGINES
from zyntru.rtl.designs import Design

Figures = dict[str, float]

TOP, ENGINE_MODULE = "zyntru_coprocessor", "zyntru_engine"

# The LUTs that each cell takes. Memories and shift registers count, as they do in Vivado's report.
LUTS_PER_CELL = {
    **dict.fromkeys(["INV", *(f"LUT{inputs}" for inputs in range(1, 7)), "SRL16E", "SRLC32E"], 1),
    **{"RAM32X1D": 2, "RAM64X1D": 2, "RAM32M": 4, "RAM64M": 4, "RAM128X1D": 4},
}
FLIP_FLOPS = {"FDRE", "FDSE"}
OTHER_CELLS = {"CARRY4", "MUXF7", "MUXF8", "DSP48E1", "RAMB36E1", "RAMB18E1", "$scopeinfo"}
OTHER_CELLS |= {ENGINE_MODULE}  # where it is left out
# An engine has a lane for each coefficient, and the NTT computes its tables as it is read.
LIMITS = "--unroll-limit 1000000 --max-constexpr-steps 1000000000"

# From the Zynq-7000 data sheet's overview (DS190).
DEVICES = {
    "Z-7010": {"lut": 17_600, "ff": 35_200, "dsp": 80, "bram36": 60},
    "Z-7020": {"lut": 53_200, "ff": 106_400, "dsp": 220, "bram36": 140},
}
# The SCOPE slides' rates for the 7 series.
SLICES_PER_DSP, SLICES_PER_BRAM18, LUTS_PER_SLICE = 102.4, 116.2, 4


def area(cells: Mapping[str, int]) -> Figures:
    if unknown := cells.keys() - LUTS_PER_CELL.keys() - FLIP_FLOPS - OTHER_CELLS:
        raise DeviceError(f"no area is known for the cells {sorted(unknown)}")
    return {
        "lut": sum(count * LUTS_PER_CELL.get(cell, 0) for cell, count in cells.items()),
        "ff": sum(cells.get(cell, 0) for cell in FLIP_FLOPS),
        "dsp": cells.get("DSP48E1", 0),
        "bram36": cells.get("RAMB36E1", 0) + cells.get("RAMB18E1", 0) / 2,
    }


def equivalent_luts(figures: Mapping[str, float]) -> int:
    slices = SLICES_PER_DSP * figures["dsp"] + SLICES_PER_BRAM18 * 2 * figures["bram36"]
    return round(figures["lut"] + LUTS_PER_SLICE * slices)


def devices_that_hold(*parts: Mapping[str, float]) -> list[str]:
    return [
        device
        for device, room in DEVICES.items()
        if all(sum(part[name] for part in parts) <= limit for name, limit in room.items())
    ]


def reading(top: str, sources: Sequence[Path], folder: Path, options: str) -> str:
    names = " ".join(os.path.relpath(source, folder) for source in sources)
    return f"read_slang {LIMITS} --top {top} {options} {names}"


def mapping(top: str) -> str:
    # A signal that is marked for Vivado to replicate must still be a net of its own afterwards.
    keep_marked = "setattr -set keep 1 a:max_fanout"
    return f"{keep_marked}; synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -top {top}"


def netlist_steps(top: str, sources: Sequence[Path], folder: Path, options: str = "") -> list[str]:
    """The commands that make a netlist, for a Yosys that runs in the folder."""
    return [reading(top, sources, folder, options), mapping(top)]


def run_yosys(steps: Sequence[str], folder: Path) -> None:
    (folder / "script.ys").write_text("\n".join(steps) + "\n")
    workshop.run([workshop.TOOLS / "yosys", "script.ys"], folder)


def _steps_with_one_lane(lane: str, sources: Sequence[Path], folder: Path) -> list[str]:
    """The front end gives every instance a module of its own, so all are pointed at the first."""
    read = reading(ENGINE_MODULE, sources, folder, "--best-effort-hierarchy")
    run_yosys([read, "tee -q -o modules.txt ls", "write_rtlil design.il"], folder)
    modules = (folder / "modules.txt").read_text().split()
    first = next(name for name in modules if name.startswith(f"{lane}$"))
    return [
        *("read_rtlil design.il", f"rename {first} {lane}", f"chtype -set {lane} t:{lane}$*"),
        *(f"hierarchy -top {ENGINE_MODULE}", f"setattr -mod -set keep_hierarchy 1 {lane}"),
        *(mapping(ENGINE_MODULE), f"setattr -mod -unset keep_hierarchy {lane}", "flatten"),
    ]


def measure(top: str, steps: Sequence[str], folder: Path) -> Figures:
    """The area and the logic delay of the netlist that the steps make."""
    script = [
        *steps,
        "check -assert",
        "tee -q -o cells.json stat -json",
        # The cells that synthesis leaves behind have no delays for carry chains.
        "delete =A:blackbox =A:whitebox",
        "read_verilog -lib -specify -nowb +/xilinx/cells_sim.v",
        f"hierarchy -top {top}",
        "tee -q -o timing.txt sta",
    ]
    run_yosys(script, folder)
    cells = json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"]
    latest = re.search(r"Latest arrival time in .* is (\d+)", (folder / "timing.txt").read_text())
    if not latest:
        raise DeviceError(f"{folder}/timing.txt names no critical path")
    return {**area(cells), "logic_ns": int(latest[1]) / 1000}


def _remembered(kind: str, design: Design, find: Callable[[Path], Figures]) -> Figures:
    inputs: list[str | Path] = [design.package(), *workshop.sources(), Path(__file__)]
    return dict(workshop.remembered(kind, inputs, find))


def of_engine(design: Design) -> Figures:
    """The engine alone, as the papers report theirs."""

    def find(folder: Path) -> Figures:
        sources, lane = workshop.sources_of(design, folder), ENGINES[design.engine].lane
        if lane:
            return measure(ENGINE_MODULE, _steps_with_one_lane(lane, sources, folder), folder)
        return measure(ENGINE_MODULE, netlist_steps(ENGINE_MODULE, sources, folder), folder)

    return _remembered("engine-area", design, find)


def of_surroundings(design: Design) -> Figures:
    """The rest of the coprocessor, which depends only on the size of its slots."""
    # The engine that is left out must still be one that suits any slots.
    smallest = designs.design("ntt", n=16, q=97)
    empty = replace(smallest, members=smallest.members | design.slots)

    def find(folder: Path) -> Figures:
        sources, without = (
            workshop.sources_of(empty, folder),
            f"--blackboxed-module {ENGINE_MODULE}",
        )
        read, synthesis = netlist_steps(TOP, sources, folder, without)
        return measure(TOP, [read, f"setparam -unset Taps t:{ENGINE_MODULE}", synthesis], folder)

    return _remembered("shell-area", empty, find)
