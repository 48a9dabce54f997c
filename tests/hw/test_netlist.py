"""Vectors on the netlists that Yosys makes, from a random initial state.

One test has the whole of the preset `small`. Another has the parts that `full` adds, each
synthesised alone, in the RTL of the rest. A netlist takes the RTL's place in the simulation
library, so the ordinary programs run on it. A third test has NTRUEncrypt's units in the bare shell.
"""

import copy
import random
import re
import shutil

import pytest

from support.byte_commands import BYTES, FIRST_COMMANDS, random_work
from support.byte_model import BUILT, Units
from support.kem_client import connect
from support.limits import SIMULATED_PRESET, check_limits
from support.machines import built
from support.packets import fuzz, predict
from support.shell_model import Program, highest, lowest, random_polynomial
from synthesise import netlist_of
from zyntru import packet
from zyntru._system.processes import side_by_side
from zyntru.interface import Fault, Opcode, Ring
from zyntru.rtl import verilation, workshop
from zyntru.rtl.builds import read_presets
from zyntru.rtl.shell import Shell
from zyntru.rtl.synthesis import netlist_steps
from zyntru.rtl.workshop import PROJECT, TOOLS, run

MODELS = PROJECT / "tests/hw/formal/netlist"
# Yosys puts the models in the cells' places, which leaves Verilator far less to do.
MODELLING = [
    "setparam -unset INIT_A -unset INIT_B -unset SRVAL_A -unset SRVAL_B t:RAMB*",
    "techmap -map lookup_table.v",
    "techmap -wb -autoproc -map +/xilinx/cells_sim.v t:INV t:CARRY4 t:MUXF? t:FD?E",
    *("delete t:$specify*", "opt_expr -fine", "opt_clean -purge"),
]
OPTIONS = [
    *("-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-MODDUP", "-Wno-UNOPTFLAT", "-Wno-SPECIFYIGN"),
    *("-Wno-COMBDLY", "-Wno-WIDTHCONCAT", "--no-timing", "-fno-dfg", "--no-assert"),
    *(MODELS / "block_ram.sv", "-v", TOOLS.parent / "share/yosys/xilinx/cells_sim.v"),
]


def with_joined_contents(verilog):
    """A block RAM's INIT_00, INIT_01 and so on become one INIT, or none if all are undefined."""

    def join(match):
        values = re.findall(r"\((.*)\)", match[0])
        if all(re.fullmatch("256'[bh]x+", value) for value in values):
            return ""
        return f".{match[1]}({{{', '.join(reversed(values)).replace('x', '0')}}}),\n"

    return re.sub(r" *\.(INITP?)_00\(.*\n(?: *\.\1_\w\w\(.*\n)*", join, verilog)


def as_verilog(steps, folder):
    """The netlist that Yosys's steps leave, with our models of its cells."""
    shutil.copy(MODELS / "lookup_table.v", folder)
    script = [*steps, "splitnets", *MODELLING, "rename -hide", "write_verilog -noattr netlist.v"]
    run([TOOLS / "yosys", "-q", "-p", "; ".join(script)], folder)
    netlist = folder / "netlist.v"
    netlist.write_text(with_joined_contents(netlist.read_text()))
    return netlist


def synthesise(top, sources, parent):
    folder = parent / top
    folder.mkdir()
    return as_verilog(netlist_steps(top, sources, folder), folder)


def verilate(sources, folder):
    options = [*OPTIONS, *sources]
    # Clang compiles these megabytes of straight-line code faster than GCC.
    make = ["CXX=clang++", "OPT_FAST=-O0", "CFG_CXXFLAGS_NO_UNUSED=-w", "CFG_CXXFLAGS_COROUTINES="]
    return verilation.build_library(folder / "library", options, *make)


def programs():
    """Every kind of product, with the operands that fill the DSPs' words, and every command."""
    generator, program = random.Random(1), Program()
    for ring in Ring:
        for q, ternary in (32767, False), (16384, True), (4591, True):
            extreme = [generator.choice([lowest(q), highest(q)]) for _ in range(43)]
            program.load(0, extreme, q)
            program.load_ternary(1, random_polynomial(generator, 43, 3))
            program.multiply(2, 0, int(ternary), ring, 43, q, ternary)
            program.store(2, 43, q)
        yield program.finish()
    for _ in range(20):
        program.add_random_command(generator, 40)
    yield program.finish()


def run_programs(packets_to_fuzz=0):
    """The cycles that they take in all."""
    cycles = 0
    with Shell(built("sanitize", "run_jobs")) as coprocessor:
        for words, expected, commands in programs():
            reply = coprocessor.run(words)
            assert (reply.fault, reply.commands) == (Fault.NONE, commands)
            assert reply.words == expected, "a wrong result"
            cycles += reply.cycles
        coprocessor.run([packet.command(Opcode.WIPE), packet.END])
        fuzz(coprocessor, random.Random(1), packets_to_fuzz)
    return cycles


def check_key_exchange(kem):
    with connect("host/portable") as software, connect("host/coprocessor") as netlist:
        public_key, secret_key = software.keygen(kem, random.Random(1).randbytes)
        ciphertext, secret = netlist.encaps(kem, public_key, random.Random(2).randbytes)
        for client in software, netlist:
            assert client.decaps(kem, ciphertext, secret_key) == secret


def check_netlist(library, monkeypatch):
    on_rtl = run_programs()
    monkeypatch.setenv("LD_LIBRARY_PATH", str(library.parent))
    # The ordinary library has the default preset, which multiplies faster. So this is not that one.
    assert run_programs(packets_to_fuzz=10) > on_rtl
    check_key_exchange("ntruhps2048509")

    monkeypatch.setenv("ZYNTRU_STUCK_BIT", "1")
    with pytest.raises(AssertionError, match="a wrong result"):
        run_programs()


@pytest.mark.slow
def test_a_preset_keeps_its_limits_and_passes_but_not_with_a_stuck_bit(tmp_path, monkeypatch):
    check_limits(SIMULATED_PRESET)
    shutil.copy(netlist_of(SIMULATED_PRESET), tmp_path / "measured.json")
    netlist = as_verilog(["read_json measured.json"], tmp_path)
    check_netlist(verilate([netlist], tmp_path), monkeypatch)


def byte_packets():
    """Each command of the units for bytes, and then all that it may have changed."""
    generator, model = random.Random(1), (Program(), Units(BUILT["full"]))
    sets_flag = packet.with_input(packet.command(Opcode.TEST_BITS, argument=1), b"\1")
    shows = packet.store_bytes(0, 2 * BYTES)
    shows += packet.with_output(packet.command(Opcode.TAKE_FLAG), 1)
    fills = packet.load_bytes(0, generator.randbytes(2 * BYTES))
    cases = [
        # A whole key's size takes the sorter and the codec through all their levels.
        *((opcode, 761, fills) for opcode in (Opcode.SORT_SHORT, Opcode.ENCODE, Opcode.DECODE)),
        *((opcode, 43, []) for opcode in FIRST_COMMANDS if opcode in BUILT["full"]),
        *((opcode, 0, sets_flag) for opcode in (Opcode.SELECT, Opcode.SHA512_UNLESS)),
    ]
    for opcode, n, before in cases:
        # Not every draw is legal.
        while True:
            work, take = random_work(generator, opcode, n)
            words = [*before, *work, *take, *shows, packet.END]
            program, units = copy.deepcopy(model)
            expected = predict(program, words, False, units)
            if expected.is_whole and expected.fault == Fault.NONE:
                break
        model = program, units
        yield opcode, words, expected


def run_byte_packets(packets_to_fuzz=0):
    with Shell(built("sanitize", "run_jobs")) as coprocessor:
        for opcode, words, expected in byte_packets():
            assert expected.allows(coprocessor.run(words)), f"a wrong result of {opcode.name}"
        coprocessor.complete([packet.command(Opcode.WIPE)])
        fuzz(coprocessor, random.Random(1), packets_to_fuzz, max_n=24, built=BUILT["full"])


@pytest.mark.slow
def test_the_units_for_bytes_pass_and_a_stuck_memory_bit_does_not(tmp_path, monkeypatch):
    full = read_presets()["full"]
    tops = [f"zyntru_{name}" for name in ["byte_streams", *full.optional_units]]
    netlists = side_by_side(lambda top: synthesise(top, full.sources, tmp_path), tops)
    rest = [source for source in full.sources if source.stem not in tops]
    library = verilate([*rest, *netlists], tmp_path)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(library.parent))
    run_byte_packets(packets_to_fuzz=10)

    # Only a netlist has the cells whose bit this sticks.
    monkeypatch.setenv("ZYNTRU_STUCK_BIT", "1")
    with pytest.raises(AssertionError, match="a wrong result of SORT_SHORT"):
        run_byte_packets()


@pytest.mark.slow
def test_ntruencrypts_units_pass(tmp_path):
    """The sieve's whole depth and the longest salt fill their shift-register LUTs."""
    preset, built_commands = read_presets()["ntruencrypt"], BUILT["ntruencrypt"]
    tops = [f"zyntru_{name}" for name in ("sha32", "indexer", "filter", "converter", "judge")]
    netlists = side_by_side(lambda top: synthesise(top, preset.sources, tmp_path), tops)
    rtl = [*(source for source in workshop.sources() if source.stem not in tops), *netlists]
    program = PROJECT / "bsp/virtual/shell/run_packets.cpp"
    options = list(map(str, OPTIONS))
    simulator = verilation.build(preset.design, "zyntru_shell", [program], rtl, options=options)

    scatter = packet.command(Opcode.SCATTER_DISTINCT, n=1536, q=3, argument=16 * 200 + 13)
    words = [
        *packet.load_bytes(0, random.Random(1).randbytes(400)),
        *packet.with_message(packet.command(Opcode.HASH_SPLICED, argument=65), range(330)),
        *packet.with_output(packet.command(Opcode.EXPAND_SEED, argument=1), 900, to=0),
        *(packet.command(Opcode.SIEVE, argument=320), packet.ranges(400)),
        *(scatter, packet.ranges(900), packet.command(Opcode.STORE, n=1536, q=3)),
        packet.END,
    ]
    expected = predict(Program(), words, False, Units(built_commands))
    assert expected.fault == Fault.NONE
    with Shell(simulator) as shell:
        assert expected.allows(shell.run(words))
        shell.complete([packet.command(Opcode.WIPE)])
        fuzz(shell, random.Random(1), 200, built=built_commands)
