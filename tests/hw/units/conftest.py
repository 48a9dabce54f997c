"""The units' two benches, and a twin of each in which every unit has a fault.

The units do not depend on each other, so one faulty program serves all their tests.
"""

from contextlib import closing

import pytest

from hw.units.bench import Bench, build_bench
from support.planted import Fault
from zyntru.rtl import workshop
from zyntru.rtl.builds import build_shell
from zyntru.rtl.shell import Shell

FAULTS = [
    Fault("zyntru_loader.sv", "> highest;", ">= highest;"),
    Fault("zyntru_storer.sv", "running_q && request_i.reply_spacious;", "running_q;"),
    Fault("zyntru_linear.sv", "    if (forget) held_q <= '0;\n", ""),
    Fault("zyntru_serial.sv", "SignBit ? partial_t'", "1'b0 ? partial_t'"),
    Fault("zyntru_multiplier.sv", "ring: command.ring,", "ring: RingCyclic,"),
    Fault("zyntru_montgomery_unit.sv", ".row_i(request_i.row)", ".row_i(request_i.window)"),
]
# The other units' tests need COPY and TAKE_FLAG, so the copier's fault is in neither.
BYTE_FAULTS = [
    Fault("zyntru_range_check.sv", "hit_q != 0", "hit_q[0]"),
    Fault("zyntru_copier.sv", "? 8'(command.argument) :", "? 8'(command.argument) >> 1 :"),
    Fault("zyntru_keccak_sponge.sv", "(message_ends || pads);", "pads;"),
    Fault("zyntru_sha512_padder.sv", "&& !unfinished_q;", "&& (!unfinished_q || message_ends);"),
    Fault("zyntru_sorter_feeder.sv", "signed_key ^ TopBit", "signed_key"),
    Fault("zyntru_sampler.sv", "draw > OneThird", "draw >= OneThird"),
    Fault("zyntru_unpacker.sv", "sums_q && stepped_q.last ?", "1'b0 ?"),
    Fault("zyntru_packer_trits.sv", "!lanes[lane] ? '0 : base3", "lanes == 0 ? '0 : base3"),
    Fault("zyntru_trits_tally.sv", "previous_q <= trits_i[PairLanes-1];", "previous_q <= Zero;"),
    Fault("zyntru_radix_divider.sv", "~(reduced_inverse_q[DivisionSteps] ?", "~(1'b1 ?"),
    Fault("zyntru_trit_inverter.sv", "!= f0_negative ?", "!= 1'b0 ?"),
    Fault("zyntru_inverter_lane.sv", "f_factor_i.flips && f_i[0]", "1'b0"),
    Fault("zyntru_transform_schedule.sv", "polynomial_q != 0,", "polynomial_q[0],"),
    Fault("zyntru_keccak_sieve.sv", "< natural_t'(Q);", "<= natural_t'(Q);"),
    Fault("zyntru_compressor_lane.sv", "2 * ResidueBits + 1;", "2 * ResidueBits - 3;"),
    Fault("zyntru_decompressor_lane.sv", ">= natural_t'(Q);", "> natural_t'(Q);"),
    Fault("zyntru_sha32_padder.sv", "counts_q <= !closes_q;", "counts_q <= 1'b1;"),
    Fault("zyntru_indexer_reducer.sv", ".room >= number_t'(n_i)", ".room != 0"),
    Fault("zyntru_filter.sv", "byte_q > longest_q", "byte_q >= longest_q"),
    Fault("zyntru_converter_joiner.sv", "bad_pairs != 0", "bad_pairs[Pairs-2:0] != 0"),
    Fault("zyntru_judge.sv", "weight_q > most_weight_q", "weight_q >= most_weight_q"),
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The faulty twin of a preset takes up to a minute to build."""
    for item in items:
        if "faulty_shell" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def with_faults(faults, folder):
    rtl = workshop.sources()
    for fault in faults:
        rtl = fault.plant(rtl, folder)
    return rtl


@pytest.fixture
def bench():
    with closing(Bench(build_bench())) as running:
        yield running


@pytest.fixture
def faulty_bench(tmp_path):
    with closing(Bench(build_bench(with_faults(FAULTS, tmp_path)))) as running:
        yield running


@pytest.fixture
def preset(request):
    """A test file names another than `full` in its PRESET."""
    return getattr(request.module, "PRESET", "full")


@pytest.fixture
def shell(preset):
    with Shell(build_shell(preset)) as running:
        yield running


@pytest.fixture
def faulty_shell(preset, tmp_path):
    with Shell(build_shell(preset, with_faults(BYTE_FAULTS, tmp_path))) as running:
        yield running
