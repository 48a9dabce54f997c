"""The Vivado scripts under the stand-in, and the Verilog wrappers under Verilator."""

import dataclasses
import json
import re
import shutil
import subprocess

import pytest

from support.machines import ROOT
from support.vendor.flow import BOARD, assert_refused, make, records, run
from zyntru import core, engines
from zyntru.rtl import verilation, workshop
from zyntru.rtl.builds import read_presets
from zyntru.rtl.workshop import HARDWARE

PRESETS = read_presets()
PRODUCTS = {"zyntru.bit", "zyntru.hwh", "zyntru.xsa", "design.json"}
REPORTS = {"timing.rpt", "utilisation.rpt"}

LOOP_LIMIT = "WARNING: [Synth 8-6896] loop limit exceeded [/ipshared/1/src/zyntru_ntt.sv:40]"
NOT_CONSTANT = "WARNING: [Synth 8-311] ignoring non-constant assignment in initial block"
UNKNOWN_CRITICAL = "CRITICAL WARNING: [Synth 8-6859] multi-driven net"


def files_in(folder):
    return {path.name for path in folder.iterdir() if path.is_file()}


def vivado(script, *words):
    return run(["vivado", "-mode", "batch", "-source", script, "-tclargs", *words])


def cells(dsps, **others):
    """A world in which synthesis makes these, and otherwise the presets' block RAMs."""
    counts = {"DSP48E1": dsps, "RAMB36E1": 20, "RAMB18E1": 1} | others
    return "cells {" + " ".join(f"{kind} {count}" for kind, count in counts.items()) + "}"


def printing(step, line):
    return f"messages {{{step} {{{line}}}}}"


def test_the_default_design_follows_the_boards_description(tmp_path):
    said = records(make(tmp_path, "bitstream"))
    assert {
        "part xc7z020clg484-1",
        f"address /ps7/Data /zyntru/s_axil/reg0 0x{int(BOARD['base_address'], 16):08X} "
        f"0x{int(BOARD['span'], 16):X}",
        "address /zyntru/m_axi /ps7/S_AXI_ACP/ACP_DDR_LOWOCM 0x00000000 0x20000000",
        "connect /zyntru/irq /ps7/IRQ_F2P",
        "gated block RAMs 0",
        f"property /zyntru CONFIG.TAPS {PRESETS['default'].taps}",
        *(f"source {path}" for path in workshop.sources()),
    } <= set(said)
    assert files_in(tmp_path) == PRODUCTS | REPORTS
    design = json.loads((tmp_path / "design.json").read_text())
    assert (design["mhz"], design["dsp"], design["bram36"]) == (BOARD["default_mhz"], 108, 20.5)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_option_reaches_the_design(tmp_path, preset):
    folder = tmp_path / "with a space"
    options = ["BOARD=pynq-z2", f"PRESET={preset}", "MHZ=150", "PORT=hp", "ILA=1", "JOBS=8"]
    assert {
        "part xc7z020clg400-1",
        "connect /zyntru/m_axi /ps7/S_AXI_HP0",
        "connect /zyntru/m_axi /ila/SLOT_0_AXI",
        f"property /zyntru CONFIG.TAPS {PRESETS[preset].taps}",
        *(f"source {path}" for path in PRESETS[preset].sources),
    } <= set(records(make(folder, "bitstream", *options)))
    assert "zyntru.ltx" in files_in(folder)
    design = json.loads((folder / "design.json").read_text())
    assert (design["mhz"], design["port"], design["ila"]) == (142.857143, "hp", True)
    assert design["dsp"] == PRESETS[preset].limits["dsp"]


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ("slack -0.6", "missed by 0.6 ns at 142.9 MHz"),
        ("slack -1.0", "Lower the clock to MHZ=125,"),
        ("slack -1.2", "Lower the clock to MHZ=111,"),
        ("hold_met 0", "a hold or pulse-width constraint is missed"),
        ("slack {}", "no path is timed"),
        ("failing_run synth_1", "synth_1/runme.log"),
        ("failing_run impl_1", "impl_1/runme.log"),
        ("zedboard_crystal 50", "has a crystal of 50 MHz"),
        (cells(107), "made 107 DSPs, where the design has 108 multipliers"),
        (cells(109), "made 109 DSPs, where the design should take at most 108"),
        (cells(108, RAMB18E1=0), "made 20.0 block RAMs, where the design's memories need 20.5"),
        (cells(108, LDCE=1), "made a latch"),
        (cells(108, black_box=1), "made a black box"),
        (printing("synth_1", LOOP_LIMIT), "ignored an initial block"),
        (printing("synth_1", NOT_CONSTANT), "ignored an initial block"),
        (printing("block_design", UNKNOWN_CRITICAL), "unexpected critical warning"),
        (printing("synth_1", UNKNOWN_CRITICAL), "synth_1/runme.log has an unexpected critical"),
        (printing("impl_1", UNKNOWN_CRITICAL), "impl_1/runme.log has an unexpected critical"),
        ("slack -0.6 " + printing("impl_1", UNKNOWN_CRITICAL), "Lower the clock"),
    ],
)
def test_a_failed_build_says_why_and_leaves_no_product(tmp_path, world, message):
    records(make(tmp_path, "bitstream"))
    (tmp_path / "fsbl.elf").touch()
    assert_refused(make(tmp_path, "bitstream", "MHZ=143", world=world), message)
    assert files_in(tmp_path) <= REPORTS


@pytest.mark.parametrize(
    "world",
    [
        printing("start", "CRITICAL WARNING: [Common 17-741] no write access to the Tcl store"),
        printing("block_design", "CRITICAL WARNING: [PSU-1] negative DQS skew"),
        printing("block_design", "CRITICAL WARNING: [BD 41-237] AWUSER_WIDTH does not match"),
        printing("synth_1", "CRITICAL WARNING: [PSU-2] negative DQS skew"),
        printing("synth_1", "WARNING: [Synth 8-6896] loop limit [/data/ip/xpm/xpm_memory.sv:1]"),
    ],
)
def test_an_expected_warning_does_not_stop_the_build(tmp_path, world):
    records(make(tmp_path, "bitstream", world=world))
    assert files_in(tmp_path) >= PRODUCTS


def test_leniency_lets_counts_and_warnings_pass_but_no_wrong_logic(tmp_path):
    words = tmp_path, "bitstream", "LENIENT=1"
    result = make(*words, world=f"{cells(110, RAMB36E1=19)} {printing('impl_1', UNKNOWN_CRITICAL)}")
    assert (result.returncode, result.stdout.count("zyntru: warning: ")) == (0, 3)
    assert_refused(make(*words, world=cells(108, LDCE=1)), "made a latch")
    assert_refused(make(*words, world=printing("synth_1", LOOP_LIMIT)), "ignored an initial block")


@pytest.mark.parametrize(
    ("design", "dsps", "block_rams"),
    [
        (engines.design("toeplitz", taps=3), 81, 20.5),
        (dataclasses.replace(engines.design("toeplitz"), members={"montgomery": True}), 204, 20.5),
        (engines.design("xnet", n=101, folding=2), 51, 16),
        (engines.design("xnet", operands="ternary"), 0, 16),
        (engines.design("comba"), 1, 16),
        (engines.design("symmetric-comba"), 2, 16),
        (engines.design("ntt", "cryptonets", butterflies=2), 2, 112),
    ],
    ids=str,
)
def test_an_exported_design_is_held_to_its_own_counts(tmp_path, design, dsps, block_rams):
    exported = tmp_path / "design.sv"
    exported.write_text(design.package())

    def build(dsps, halves):
        world = cells(dsps, RAMB36E1=0, RAMB18E1=int(halves))
        return make(tmp_path, "bitstream", f"DESIGN={exported}", world=world)

    records(build(dsps, 2 * block_rams))
    assert_refused(build(dsps, 2 * block_rams - 1), f"memories need {block_rams:.1f}")
    assert_refused(build(dsps - 1 if dsps else 221, 2 * block_rams), "DSPs, where the design")


def test_a_source_that_vivado_takes_for_unused_still_reaches_a_packaged_core(tmp_path):
    world = "hidden_file zyntru_toeplitz.sv"
    assert_refused(make(tmp_path, "bitstream", world=world), "set PACKAGED=1")
    said = records(make(tmp_path, "bitstream", "PACKAGED=1", "PRESET=default", world=world))
    assert {"property /zyntru CONFIG.TAPS 4", "gated block RAMs 0"} <= set(said)
    assert files_in(tmp_path) == PRODUCTS | REPORTS
    assert "zyntru_toeplitz.sv" in files_in(tmp_path / "ip/zyntru_axi/src")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("BOARD=zybo", "BOARD must be one of zedboard, pynq-z2, not `zybo`"),
        ("PRESET=huge", "PRESET must be one of small, default, fast"),
        ("DESIGN=/no/design.sv", "DESIGN must be an .sv file"),
        (f"DESIGN={HARDWARE}/common/zyntru_pkg.sv", "DESIGN has no zyntru_design_pkg"),
        ("PORT=gp", "PORT must be one of acp, hp"),
        ("ILA=yes", "ILA must be one of 0, 1"),
        ("PACKAGED=yes", "PACKAGED must be one of 0, 1"),
        ("LENIENT=yes", "LENIENT must be one of 0, 1"),
        ("MHZ=300", "MHZ must be a number from 10 to 250"),
        ("MHZ=fast", "MHZ must be a number"),
        ("JOBS=0", "JOBS must be a positive number"),
        ("VIVADO=/no/vivado", "name it with VIVADO=PATH"),
    ],
)
def test_a_bad_option_is_named_and_spares_the_last_build(tmp_path, option, message):
    (tmp_path / "zyntru.bit").touch()
    assert_refused(make(tmp_path, "bitstream", option), message)
    assert files_in(tmp_path) == {"zyntru.bit"}


def test_an_exported_design_takes_the_defaults_place(tmp_path):
    exported, default = tmp_path / "Al's $ntt `1`.sv", HARDWARE / "zyntru_design_pkg.sv"
    exported.write_text(engines.design("ntt").package())
    for target in "ip", "bitstream":
        said = records(make(tmp_path, target, f"DESIGN={exported}"))
        assert f"source {exported}" in said
        assert f"source {default}" not in said
    summary = json.loads((tmp_path / "design.json").read_text())
    assert (summary["engine"], summary.get("preset")) == ("ntt", None)
    refused = make(tmp_path, "bitstream", f"DESIGN={exported}", "PRESET=fast")
    assert_refused(refused, "leave out PRESET")


def test_another_version_needs_consent(tmp_path):
    assert_refused(make(tmp_path, "bitstream", world="version 2025.2"), "set ANY_VERSION=1")
    records(make(tmp_path, "bitstream", "ANY_VERSION=1", world="version 2025.2"))


def test_missing_board_files_can_be_supplied(tmp_path):
    words, world = ["bitstream", "BOARD=pynq-z2"], "board_parts {}"
    assert_refused(make(tmp_path, *words, world=world), "set BOARD_FILES")
    (tmp_path / "pynq-z2").mkdir()
    records(make(tmp_path, *words, f"BOARD_FILES={tmp_path}", world=world))


def test_board_files_are_found_in_the_store_and_the_users_folders_stay(tmp_path):
    store, own = tmp_path / "the store", tmp_path / "own"
    (store / "pynq-z2").mkdir(parents=True)
    own.mkdir()
    world = f"board_parts {{}} board_folders {own} store {{{store}}}"
    for options in [], [f"BOARD_FILES={store}"]:
        said = records(make(tmp_path, "bitstream", "BOARD=pynq-z2", *options, world=world))
        assert {f"board folder {own}", f"board folder {store}"} <= set(said)


@pytest.mark.parametrize(
    ("name", "right", "wrong", "message"),
    [
        ("sources.f", "zyntru_fifo.sv", "zyntru_queue.sv", "no file"),
        ("sources.f", "common/zyntru_fifo.sv", "", "module 'zyntru_fifo' not found"),
        ("common/zyntru_fifo.sv", "endmodule", "  zyntru_fifo u_a ();\nendmodule", "cannot add"),
        ("common/zyntru_copy.sv", "endmodule", "  zyntru_shell u_a ();\nendmodule", "cannot add"),
        ("common/zyntru_fifo.sv", "input wire logic rst_i", "input logic rst_i", "net type must"),
        ("common/zyntru_fifo.sv", "`default_nettype wire", "", "none lasts beyond"),
        ("vivado/bitstream.tcl", "synthesis false", "synthesis true", "finds no cells"),
        ("board.json", '"0x43C', '"0x83C', "not behind GP0"),
        ("board.json", ": 61", ": 62", "must be 61"),
        ("vivado/block_design.tcl", "zyntru/aclk", "zyntru/clk", "no pin zyntru/clk"),
        ("vivado/block_design.tcl", "ps7/${port}_ACLK", "", "S_AXI_ACP_ACLK is not connected"),
        ("vivado/block_design.tcl", "F2P_INTR 1", "F2P_INTR 0", "no pin ps7/IRQ_F2P"),
        ("vivado/block_design.tcl", "CONFIG.TAPS", "CONFIG.TAP", "no property tap"),
        ("vivado/block_design.tcl", "exclude_bd", "# ", "neither mapped nor excluded"),
        ("vivado/zyntru_axi.v", "PROTOCOL AXI3", "PROTOCOL AXI4", "is AXI4 of 64 bits"),
        ("vivado/zyntru_axi.v", "m_axi ARLEN", "m_axi AWLEN", "m_axi_arlen is mapped"),
        ("vivado/zyntru_axi.v", "s_axil:m_axi", "s_axil", "m_axi has no clock"),
        ("vivado/zyntru_axi.v", "[15:0]", "[6:0]", "spans only 128 bytes"),
    ],
)
def test_the_stand_in_catches_a_planted_fault(tmp_path, name, right, wrong, message):
    shutil.copytree(HARDWARE, tmp_path / "hw")
    path = tmp_path / "hw" / name
    path.write_text(path.read_text().replace(right, wrong))
    assert_refused(vivado(tmp_path / "hw/vivado/bitstream.tcl", "output", tmp_path), message)


def test_the_stand_in_gates_block_rams_that_are_not_excluded(tmp_path):
    shutil.copytree(HARDWARE, tmp_path / "hw")
    (tmp_path / "hw/vivado/zyntru.xdc").write_text("")
    result = vivado(tmp_path / "hw/vivado/bitstream.tcl", "output", tmp_path)
    assert "gated block RAMs 21" in records(result)


def test_every_hand_written_file_turns_implicit_nets_off():
    texts = {path: path.read_text() for path in [*HARDWARE.rglob("*.sv"), *HARDWARE.rglob("*.v")]}
    lax = [path for path, text in texts.items() if "\n`default_nettype none\n" not in text]
    assert [path for path in lax if "by `make generate`" not in texts[path]] == []


SOURCES = {
    "zyntru_axi": workshop.sources(),
    "zyntru_stream": workshop.sources(),
    "zyntru_core_stream": core.designs.sources(),
}


def test_all_cores_are_packaged_with_their_sources(tmp_path):
    said = records(make(tmp_path, "ip", world="hidden_file zyntru_toeplitz.sv"))
    assert f"source {core.designs.EVERYTHING}" in said
    for top, sources in SOURCES.items():
        assert f"core zyntru:crypto:{top}:1.0" in said
        assert files_in(tmp_path / top / "src") == {f"{top}.v", *(path.name for path in sources)}


def test_an_exported_core_takes_the_place_of_the_one_with_everything(tmp_path):
    exported = tmp_path / "my core.sv"
    exported.write_text(core.design(["mlkem512"]).package())
    said = records(make(tmp_path, "ip", f"CORE={exported}"))
    assert f"source {exported}" in said
    assert f"source {core.designs.EVERYTHING}" not in said
    assert_refused(make(tmp_path, "bitstream", f"DESIGN={exported}"), "`make ip CORE=FILE`")
    coprocessor = HARDWARE / "zyntru_design_pkg.sv"
    assert_refused(make(tmp_path, "ip", f"CORE={coprocessor}"), "from `zyntru core --export`")


def test_the_packaged_shell_fits_the_axi_dma(tmp_path):
    script = tmp_path / "user.tcl"
    script.write_text(
        "".join(f"source {{{HARDWARE}/vivado/{name}.tcl}}\n" for name in ("package_ip", "axi_dma"))
    )
    assert {
        "connect /zyntru_dma/M_AXIS_MM2S /zyntru_stream/s_axis",
        "connect /zyntru_stream/m_axis /zyntru_dma/S_AXIS_S2MM",
    } <= set(records(vivado(script, "output", tmp_path)))


@pytest.mark.parametrize("top", SOURCES)
def test_a_wrapper_is_plain_verilog_that_fits_the_rtl(top):
    wrapper = HARDWARE / f"vivado/{top}.v"
    lint = verilation.lint_command(top, "+1364-2001ext+v")
    # A wrapper leaves some outputs and address bits unused, and the shell needs only some packages.
    spare = ["-Wno-PINCONNECTEMPTY", "-Wno-UNUSEDSIGNAL", "-Wno-UNUSEDPARAM"]
    subprocess.run([*lint, *spare, *SOURCES[top], wrapper], check=True)
    buses = re.findall(r"\.((?:[sm]_axi|[psr]d[io]_t)\w+)\((\w+)", wrapper.read_text())
    assert buses
    assert all(inner == outer for inner, outer in buses)


@pytest.mark.parametrize(
    ("name", "pattern", "fact"),
    [
        ("baremetal/src/zynq.h", r"COPROCESSOR_BASE (\w+)u", "base_address"),
        ("baremetal/src/zynq.h", r"IRQ_FABRIC (\w+)u", "gic_interrupt"),
        ("standalone/include/zyntru/standalone.h", r"_BASE_ADDRESS (\w+)u", "base_address"),
        ("standalone/include/zyntru/standalone.h", r"_INTERRUPT (\w+)u", "gic_interrupt"),
        ("virtual/board/devices/programmable_logic.h", r" base = (\w+)", "base_address"),
        ("virtual/board/devices/programmable_logic.h", r"window_bytes = (\w+)", "span"),
        ("virtual/board/devices/interrupt_controller.h", r"fabric = (\w+)", "gic_interrupt"),
    ],
)
def test_the_ports_agree_with_the_boards_description(name, pattern, fact):
    (found,) = re.findall(pattern, (ROOT / "bsp" / name).read_text())
    assert int(found, 0) == int(str(BOARD[fact]), 0)
