"""Each proof holds without bound, reaches its cover, and refutes the faults planted for it."""

from dataclasses import replace

import pytest

from hw.formal.prover import Proof
from support.planted import Fault
from zyntru.rtl.builds import read_presets

# The flush only waits for the units, which this proof does not have.
SHORT_FLUSH = Fault("zyntru_pkg.sv", "FlushCycles = 64", "FlushCycles = 4")
SHELL = Proof("shell", free=("zyntru_router", "zyntru_datapath"), abstractions=(SHORT_FLUSH,))

# So that a search gets past the reset's wipe, it is shorter, and its sweeps may have any length.
SHORT_WIPE = (
    Fault("zyntru_pkg.sv", "FlushCycles = 64", "FlushCycles = 8"),
    Fault("zyntru_byte_writer.sv", "PageWords = 64", "PageWords = 8"),
    Fault("zyntru_byte_writer.sv", "if (rst_i) top_page_q <= '1;", ""),
    Fault("zyntru_wiper.sv", "if (rst_i) {dirty_q, top_row_q} <= '1;", ""),
)
# The properties speak of addresses, and never of what the memory holds.
NO_CONTENTS = Fault("zyntru_byte_reader.sv", "memory[MemoryWords]", "memory[2]")
# The write-back pipeline must be no longer than the flush.
SHORT_REDUCER = Fault("zyntru_pkg.sv", "QuotientBits = 24", "QuotientBits = 1")
# A sampled vector has two rows, for a take and for a sweep.
SHORT_VECTOR = (
    Fault("zyntru_keccak_vector.sv", "== {last_polynomial_i, polynomial_row_t'('1)};", "[0];"),
    Fault("zyntru_keccak_vector.sv", "row_q != '1;", "!row_q[0];"),
    Fault("zyntru_keccak_vector.sv", "row_q == '1;", "row_q[0];"),
)

STREAMS = Proof(
    "streams", 11, preset="full", free=SHELL.free, abstractions=(*SHORT_WIPE, NO_CONTENTS)
)
UNITS = [
    "loader",
    "storer",
    "multiplier",
    "linear",
    "serial",
    *read_presets()["full"].optional_units,
]
WIPE = Proof(
    "wipe",
    11,
    preset="full",
    free=tuple(f"zyntru_{name}" for name in [*UNITS, "reducer", "slot_memory", "byte_reader"]),
    abstractions=(*SHORT_WIPE, SHORT_REDUCER),
)


def unit_proof(unit, depth, **parameters):
    return Proof("unit", depth, {"Unit": f"zyntru_interface_pkg::{unit}", **parameters})


def byte_unit_proof(name, free=(), preset="full"):
    unit = f"zyntru_interface_pkg::Unit{name.title()}"
    return Proof("byte_unit", parameters={"Unit": unit}, free=free, preset=preset)


# For the mixed-radix codec and the inverters, PDR takes too long.
BYTE_UNITS = {
    **{
        name: byte_unit_proof(name)
        for name in ("copier", "sha512", "sampler", "unpacker", "packer", "trits")
    },
    # Their shortest command works through 256 coefficients.
    **{
        name: replace(byte_unit_proof(name), search_cycles=150)
        for name in ("transform", "compressor", "decompressor")
    },
    # The rules hold whatever the sponge and the samplers give, and whenever they give it.
    "keccak": replace(
        byte_unit_proof("keccak"),
        free=tuple(f"zyntru_keccak_{part}" for part in ("sponge", "expander", "sieve")),
        abstractions=SHORT_VECTOR,
    ),
    # The rules do not depend on the merger, which only works in the background.
    "sorter": byte_unit_proof("sorter", free=("zyntru_sorter_merger",)),
    **{
        name: byte_unit_proof(name, preset="ntruencrypt")
        for name in ("indexer", "filter", "converter", "judge")
    },
    # Its shortest command works through a block's rounds, whenever the padder gives the words.
    "sha32": replace(
        byte_unit_proof("sha32", ("zyntru_sha32_padder",), "ntruencrypt"), search_cycles=110
    ),
}

PROOFS = {
    "registers": Proof("registers", 5),
    "fifo": Proof("fifo"),
    "mover": Proof("mover", 7, stand_ins=("zyntru_shell", "zyntru_register_port")),
    "shell": SHELL,
    "shell_full": replace(SHELL, preset="full", free=(*SHELL.free, "zyntru_byte_streams")),
    "streams": STREAMS,
    "hazard": replace(STREAMS, harness="hazard", depth=6, given="streams"),
    "wipe": WIPE,
    "sweep": Proof("sweep", 4),
    "wiper": Proof("unit", 12, {"Wiper": 1}),
    "loader": unit_proof("UnitLoader", 12),
    "storer": unit_proof("UnitStorer", 18),
    "linear": unit_proof("UnitLinear", 18),
    "serial": unit_proof("UnitSerial", 46),
    **{
        f"schedule_{name}": unit_proof("UnitMultiplier", 12, Taps=preset.taps)
        for name, preset in read_presets().items()
        if not preset.optional_units
    },
    **BYTE_UNITS,
    "reducer": Proof("reducer", 2),
}
# The others take seconds, and run in `make test`.
SLOW = {"mover", "shell", "shell_full", "streams", "hazard", "wipe", "reducer", *BYTE_UNITS}

FAULTS = {
    "a read's answer is not held": (
        "registers",
        Fault("zyntru_register_port.sv", " || (s_axil_rvalid && !s_axil_rready)", ""),
    ),
    "a parked word is lost": (
        "fifo",
        Fault("zyntru_skid_buffer.sv", "ready_o ? data_i : parked_q", "data_i"),
    ),
    "one word too many is written": (
        "mover",
        Fault("zyntru_reply_writer.sv", "full_q <= free_q == 1;", "full_q <= free_q == 0;"),
    ),
    "WLAST comes early": (
        "mover",
        Fault("zyntru_reply_writer.sv", "({unsent_q == 1, word})", "({unsent_q <= 2, word})"),
    ),
    "an abort withdraws a request": (
        "mover",
        Fault(
            "zyntru_packet_reader.sv",
            "= state_q == ReaderRequest;",
            "= state_q == ReaderRequest && run_i;",
        ),
    ),
    "a missing END hangs": (
        "shell",
        Fault(
            "zyntru_sequencer.sv",
            "if (packet_ended_i) state_d = StReport;\n        else if",
            "if",
        ),
    ),
    "a missing RANGES hangs": (
        "shell_full",
        Fault(
            "zyntru_sequencer.sv",
            "if (packet_ended_i) state_d = StReport;\n        else if",
            "if (packet_ended_i && !second_due) state_d = StReport;\n        else if",
        ),
    ),
    "two messages share the read port": (
        "streams",
        Fault("zyntru_range_check.sv", "(route_o.has_message || route_o.to", "(route_o.to"),
    ),
    "a command ends before its input": (
        "streams",
        Fault("zyntru_byte_streams.sv", "unit_done_q) && !input_pending;", "unit_done_q);"),
    ),
    "a message's second range is not guarded": (
        "hazard",
        Fault("zyntru_range_check.sv", "hit_q != 0", "hit_q[0]"),
    ),
    "the last word is written whole": (
        "hazard",
        Fault("zyntru_byte_output.sv", "(route_i.last_lanes)", "('1)"),
    ),
    "one unit answers a wipe for all": (
        "wipe",
        Fault("zyntru_router.sv", "(awaited & ~wiped) == 0;", "wiped != 0;"),
    ),
    "a wipe ends before the sweep": (
        "wipe",
        Fault("zyntru_byte_streams.sv", "wiped = wiping_q && !sweeping;", "wiped = wiping_q;"),
    ),
    "a reset trusts the highest page": (
        "sweep",
        Fault("zyntru_byte_writer.sv", "if (rst_i) top_page_q <= '1;", ""),
    ),
    "a sweep stays in its buffer": (
        "wiper",
        Fault("zyntru_wiper.sv", "if (buffer_swept) buffer_o <= buffer_o + 1'b1;", ""),
    ),
    "a store does not wait for room": (
        "storer",
        Fault("zyntru_storer.sv", "running_q && request_i.reply_spacious;", "running_q;"),
    ),
    "a halt does not stop a sum": (
        "linear",
        Fault("zyntru_linear.sv", "running_q <= !request_i.halt && ", "running_q <= "),
    ),
    "a scaling runs past its end": (
        "serial",
        Fault("zyntru_serial.sv", "(running_q && !last)", "running_q"),
    ),
    "a starved load waits for ever": (
        "loader",
        Fault("zyntru_loader.sv", " || (running_q && request_i.packet_ended))", ")"),
    ),
    **{
        f"a product never ends in {name}": (
            name,
            Fault("zyntru_toeplitz_schedule.sv", "last_row: last_step_q", "last_row: 1'b0"),
        )
        for name in PROOFS
        if name.startswith("schedule_")
    },
    "a copy does not wait for room": (
        "copier",
        Fault("zyntru_copier.sv", "running_q && request_i.output_spacious &&", "running_q &&"),
    ),
    "a halt does not stop a squeeze": (
        "keccak",
        Fault("zyntru_keccak.sv", "clear_q <= request_i.halt || ", "clear_q <= "),
    ),
    "a hash answers another's command": (
        "sha512",
        Fault("zyntru_sha512.sv", "done_q <= (request_i.start && ", "done_q <= ("),
    ),
    "sampling runs past its end": (
        "sampler",
        Fault("zyntru_sampler.sv", "(running_q && !(taking && is_last))", "running_q"),
    ),
    "a halt does not stop the unpacker": (
        "unpacker",
        Fault("zyntru_unpacker.sv", "if (request_i.halt) {running_q, ready_q} <= '0;", ""),
    ),
    "packing does not wait for room": (
        "packer",
        Fault("zyntru_packer.sv", "runs_on && request_i.output_spacious;", "runs_on;"),
    ),
    "a halt does not stop a count": (
        "trits",
        Fault("zyntru_trits.sv", "if (request_i.halt) {counting_q, writing_q} <= '0;", ""),
    ),
    "a halt does not stop a transform": (
        "transform",
        Fault("zyntru_transform_schedule.sv", "running_q <= !halt_i && ", "running_q <= "),
    ),
    "compression does not wait for room": (
        "compressor",
        Fault("zyntru_compressor.sv", "runs_on && request_i.output_spacious;", "runs_on;"),
    ),
    "a halt does not stop the decompressor": (
        "decompressor",
        Fault("zyntru_decompressor.sv", "if (request_i.halt) {running_q, ready_q} <= '0;", ""),
    ),
    "the sorter refuses another's command": (
        "sorter",
        Fault("zyntru_sorter.sv", "refused_q <= take_q && ", "refused_q <= "),
    ),
    "a halt does not stop an expansion": (
        "sha32",
        Fault(
            "zyntru_sha32.sv", "{hashing_q, compressing_q, reading_q} <= '0;", "hashing_q <= '0;"
        ),
    ),
    "a halt does not stop the indexer's rows": (
        "indexer",
        Fault("zyntru_indexer.sv", "writing_q <= !request_i.halt && ", "writing_q <= "),
    ),
    "a halt does not stop the sieve": (
        "filter",
        Fault("zyntru_filter.sv", "{reading_q, pausing_q, giving_q} <= '0;", "reading_q <= '0;"),
    ),
    "the converter does not wait for room": (
        "converter",
        Fault("zyntru_converter_joiner.sv", "!= 0 && spacious_i;", "!= 0;"),
    ),
    "a halt does not stop the judge": (
        "judge",
        Fault("zyntru_judge.sv", "reading_q <= !request_i.halt && ", "reading_q <= "),
    ),
    "a stage drops its carry": (
        "reducer",
        Fault("zyntru_reducer.sv", "!subtract}}, !subtract})", "!subtract}}, 1'b0})"),
    ),
}


def case(title, name, *values):
    return pytest.param(name, *values, id=title, marks=[pytest.mark.slow] * (name in SLOW))


@pytest.mark.parametrize("name", [case(name, name) for name in PROOFS])
def test_it_holds_for_ever(name, tmp_path):
    assert PROOFS[name].holds_for_ever(tmp_path)


@pytest.mark.parametrize("name", [case(name, name) for name in PROOFS])
def test_its_cover_is_reached(name, tmp_path):
    assert PROOFS[name].cover_is_reached(tmp_path)


@pytest.mark.parametrize(("name", "fault"), [case(title, *FAULTS[title]) for title in FAULTS])
def test_a_planted_fault_is_refuted(name, fault, tmp_path):
    assert PROOFS[name].is_refuted(fault, tmp_path)


def test_each_proof_has_a_planted_fault():
    assert {name for name, _ in FAULTS.values()} == set(PROOFS)


def test_induction_refutes_a_fault_beyond_the_reach_of_a_search(tmp_path):
    late = Fault("zyntru_storer.sv", "== last_index_q;", "== last_index_q && index_q != 1000;")
    assert not PROOFS["storer"].is_refuted(late, tmp_path)
    assert not PROOFS["storer"].holds_for_ever(tmp_path, late)


def test_induction_refutes_a_write_into_a_page_that_the_sweep_skips(tmp_path):
    """No search gets that far, because the reset's own sweep takes 2,048 cycles."""
    unnoted = Fault("zyntru_byte_writer.sv", "(lanes_i[0] || wrote_q) &&", "lanes_i[0] &&")
    assert not PROOFS["sweep"].holds_for_ever(tmp_path, unnoted)
