"""The C transform on PicoRV32, in Verilator."""

import re
import struct
from pathlib import Path

from zyntru.engines import conformance, reference
from zyntru.engines.studies import transforms
from zyntru.engines.studies.kinds import VARIABLE_TIME, Findings, Parameters, Study
from zyntru.errors import CheckFailed
from zyntru.rtl import designs, verilation, workshop
from zyntru.rtl.catalogue import Value
from zyntru.rtl.circuits import Circuit

TOP = "zyntru_soft_core"
FOLDER = workshop.PROJECT / "bsp/virtual/soft_core"
BOARD, BENCH = FOLDER / f"{TOP}_board.sv", FOLDER / f"{TOP}_bench.sv"
CODE = [workshop.PROJECT / "sw/apps/ntt" / name for name in ("soft_core.c", "transform.c")]
# The program lies below the job, and the stack above it.
JOB_ADDRESS = 0x2000
# sw/apps/ntt/transform.h's limit for 32-bit words.
NARROW_BITS = 30


def choose(preset: str | None, given: Parameters) -> dict[str, Value]:
    choices, _, _ = transforms.choose_ring(preset, given)
    choices.word("isa", "rv32im", ["rv32i", "rv32im"])
    return choices.taken


def circuit(study: Study) -> Circuit:
    package = workshop.optional_tools("soft_core") / "python/pythondata_cpu_picorv32"
    rtl = [package / "verilog/picorv32.v", workshop.HARDWARE / f"research/soft_core/{TOP}.sv"]
    multiplies = int(study.parameters["isa"] == "rv32im")
    return Circuit(TOP, designs.design("comba"), rtl, {"Multiplies": multiplies})


def _compiled(isa: str) -> Path:
    """The program's image, from address 0."""
    prefix = workshop.optional_tools("soft_core") / "usr/bin/riscv64-unknown-elf-"

    def make(folder: Path) -> Path:
        options = [
            *(f"-march={isa}", "-mabi=ilp32", "-mno-div", "-O2", "-Wall", "-Wextra", "-Werror"),
            *("-ffreestanding", "-nostdlib", "-Wl,--section-start=.init=0,--entry=start,--nmagic"),
            "-mno-relax",  # Nothing sets the global pointer.
            f"-Wl,--defsym=job={JOB_ADDRESS}",
        ]
        workshop.run([f"{prefix}gcc", *options, *CODE, "-lgcc", "-o", "program"], folder)
        workshop.run([f"{prefix}objcopy", "-O", "binary", "program", "image"], folder)
        return folder / "image"

    inputs: list[str | Path] = [isa, Path(f"{prefix}gcc"), Path(__file__), *CODE]
    return workshop.cached_build("riscv", [*inputs, CODE[1].with_suffix(".h")], make)


def _transform(
    study: Study, simulator: Path, image: Path, values: list[int], folder: Path
) -> tuple[int, list[int]]:
    """The cycles from the reset to the trap, and the result."""
    n, q, factors = study.number("n"), study.number("q"), transforms.factors(study)
    is_wide = q >= 2**NARROW_BITS
    word = "Q" if is_wide else "I"
    quotients = [(factor << 8 * struct.calcsize(word)) // q for factor in factors]
    header = struct.pack("<IIQ", n, is_wide, q)
    job = header + struct.pack(f"<{3 * n}{word}", *values, *factors, *quotients)
    memory = image.read_bytes().ljust(JOB_ADDRESS, b"\0") + job
    lines = (f"{each:08x}\n" for (each,) in struct.iter_unpack("<I", memory))
    (folder / "before.hex").write_text("".join(lines))

    workshop.run([simulator], folder)
    cycles = re.findall(r"^cycles (\d+)", (folder / "log.txt").read_text(), re.M)[-1]
    after = b"".join(
        bytes.fromhex(each)[::-1] for each in (folder / "after.hex").read_text().split()
    )
    return int(cycles), list(struct.unpack_from(f"<{n}{word}", after, JOB_ADDRESS + len(header)))


def check(study: Study) -> Findings:
    """The cycles are those of random operands."""
    core, image = circuit(study), _compiled(str(study.parameters["isa"]))
    options = ["--main", "--timing", "-Wall", *core.overrides]
    rtl = [FOLDER / "waivers.vlt", *core.rtl]
    simulator = verilation.build(core.design, BENCH.stem, [BOARD, BENCH], rtl, options=options)

    def find(folder: Path) -> Findings:
        counts = []
        for name, (values, expected) in transforms.cases(study).items():
            cycles, result = _transform(study, simulator, image, values, folder)
            if result != expected:
                raise CheckFailed(f"the transform of {name} is wrong")
            counts.append(cycles)
        hazards = [VARIABLE_TIME] * (len(set(counts)) > 1)
        return {"transform_cycles": counts[0], "most_cycles": max(counts), "hazards": hazards}

    bench = [Path(str(module.__file__)) for module in (conformance, reference, transforms)]
    return dict(
        workshop.remembered("soft-core", [str(study), simulator.name, image.name, *bench], find)
    )
