"""Area and delay on an open standard-cell library: mapped by Yosys, and timed by OpenSTA.

There is no placement, no wiring and no clock tree. Memories stay whole, and are counted in bits.
"""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from zyntru.errors import DeviceError
from zyntru.rtl import synthesis, workshop
from zyntru.rtl.circuits import Circuit

# Oklahoma State University's cells for 180 nm. A gate equivalent is the area of their NAND2X1.
LIBERTY = "usr/share/qflow/tech/osu018/osu018_stdcells.lib"
GATE = "NAND2X1"
MEMORY = "$mem_v2"
# Memories of up to 16 words, and tables of up to 256, are built from flip-flops and gates.
SMALL_MEMORIES = f"t:{MEMORY} r:SIZE<=16 %i t:{MEMORY} r:WR_PORTS=0 %i r:SIZE<=256 %i"
# For speed first, and then with as little area as that speed allows.
ABC_SCRIPT = "&get -n; &st; &nf; &put; topo; buffer -p -N 10; upsize; dnsize"
ABC_CONSTRAINTS = "set_driving_cell BUFX2\nset_load 20\n"
UNIT = re.compile(r"gen_(\w+)\.u_unit$")
REST = "rest"
# Longer than any path, so that the slack gives the shortest period.
PERIOD_NS = 1000
TIMING = """\
read_liberty cells.lib
read_verilog netlist.v
link_design {top}
create_clock -name clock -period {period} [get_ports clk_i]
set_input_delay 0 -clock clock [all_inputs]
set_output_delay 0 -clock clock [all_outputs]
report_checks -format end -digits 3 > slack.txt
"""


def _mapping_steps(circuit: Circuit, folder: Path) -> list[str]:
    """The units keep their borders, which only constants and unused signals cross."""
    return [
        circuit.reading(folder, "--best-effort-hierarchy", "--ignore-assertions"),
        "setattr -mod -set keep_hierarchy 1 *.u_unit",
        f"synth -top {circuit.top} -flatten -hieropt -run :fine",
        *(f"memory_map {SMALL_MEMORIES}", "opt -full -hier", "techmap", "opt -fast -hier"),
        "dfflibmap -liberty cells.lib",
        "abc -liberty cells.lib -constr constraints.txt -script mapping.abc",
        *("opt_clean -purge", "read_liberty -lib cells.lib", "check -assert"),
        "tee -q -o cells.json stat -json",
        f"json -compat-int -o memories.json t:{MEMORY}",
        *("setattr -mod -unset keep_hierarchy", "flatten", f"hierarchy -top {circuit.top}"),
        # OpenSTA reads only plain names, and wires of one bit.
        *("delete t:$scopeinfo", "rename -hide w:* c:*", f"rename -enumerate t:{MEMORY}"),
        # A path ends at a memory's input, and begins at its output.
        f"expose -evert t:{MEMORY}",
        *("delete -port w:*.RD_CLK w:*.WR_CLK", "splitnets -ports", "opt_clean -purge"),
        "write_verilog -noattr -noexpr -simple-lhs netlist.v",
    ]


def _part_of(module: str) -> str:
    return found[1] if (found := UNIT.search(module)) else REST


def _gates(folder: Path) -> dict[str, int]:
    cells = re.findall(
        r"\bcell \((\w+)\).*?\barea : (\d+)", (folder / "cells.lib").read_text(), re.S
    )
    areas = {name: int(area) for name, area in cells}
    modules = json.loads((folder / "cells.json").read_text())["modules"]
    gates = {}
    for module, figures in modules.items():
        counts = figures["num_cells_by_type"]
        others = {cell for cell in counts if _part_of(cell) == REST} - {MEMORY, "$scopeinfo"}
        if unknown := others - areas.keys():
            raise DeviceError(f"no area is known for the cells {sorted(unknown)}")
        area = sum(areas[cell] * counts[cell] for cell in others)
        gates[_part_of(module)] = round(area / areas[GATE])
    return gates


def _memory_bits(folder: Path) -> Counter[str]:
    bits: Counter[str] = Counter()
    for module, contents in json.loads((folder / "memories.json").read_text())["modules"].items():
        for memory in contents["cells"].values():
            bits[_part_of(module)] += memory["parameters"]["SIZE"] * memory["parameters"]["WIDTH"]
    return bits


def _period_ns(top: str, tools: Path, folder: Path) -> float:
    (folder / "timing.tcl").write_text(TIMING.format(top=top, period=PERIOD_NS))
    libraries = next(tools.glob("usr/lib/*/libtcl8.6.so")).parent
    variables = [f"LD_LIBRARY_PATH={libraries}", f"TCL_LIBRARY={tools}/usr/share/tcltk/tcl8.6"]
    workshop.run(
        ["env", *variables, tools / "usr/bin/sta", "-no_init", "-exit", "timing.tcl"], folder
    )
    # Its exit status is 0 even after an error.
    log = (folder / "log.txt").read_text(errors="replace")
    slacks = "" if re.search("^Error", log, re.M) else (folder / "slack.txt").read_text()
    if not (slack := re.search(r"(\S+) \(MET\)", slacks)):
        raise DeviceError(f"OpenSTA found no critical path (see {folder}/log.txt)")
    return round(PERIOD_NS - float(slack[1]), 3)


def estimate(circuit: Circuit) -> dict[str, Any]:
    """Members of a point. A circuit that holds units also has each one's share, and the rest's."""
    tools = workshop.optional_tools("asic")

    def find(folder: Path) -> dict[str, Any]:
        (folder / "cells.lib").symlink_to(tools / LIBERTY)
        (folder / "mapping.abc").write_text(ABC_SCRIPT + "\n")
        (folder / "constraints.txt").write_text(ABC_CONSTRAINTS)
        synthesis.run_yosys(_mapping_steps(circuit, folder), folder)
        gates, bits = _gates(folder), _memory_bits(folder)
        parts = sorted(gates, key=gates.__getitem__, reverse=True) if len(gates) > 1 else []
        return {
            "gate_equivalents": sum(gates.values()),
            "memory_bits": bits.total(),
            "period_ns": _period_ns(circuit.top, tools, folder),
            "unit_gate_equivalents": {part: gates[part] for part in parts},
            "unit_memory_bits": {part: bits[part] for part in parts},
        }

    method = [Path(__file__), Path(synthesis.__file__), tools / LIBERTY]
    return dict(workshop.remembered("asic", [*circuit.inputs, *method], find))
