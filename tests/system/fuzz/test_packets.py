"""The RTL gives exactly the predicted reply to damaged packets, and never hangs."""

import random
from itertools import islice, product

import pytest

from support.byte_commands import FIRST_COMMANDS, RIVALS, TAKES
from support.byte_model import BUILT
from support.machines import built
from support.packets import PACKET_FAULTS, PRODUCTS, checked_packets, fuzz
from support.planted import Fault
from support.shell_model import BYTE_COMMANDS, MAX_N
from system.fuzz.effort import EFFORT, SEED
from zyntru.interface import Fault as Status
from zyntru.interface import Opcode
from zyntru.rtl import workshop
from zyntru.rtl.builds import build_shell, read_presets
from zyntru.rtl.shell import Shell


def test_packets_through_the_mover():
    with Shell(built("sanitize", "run_jobs")) as coprocessor:
        assert set(fuzz(coprocessor, random.Random(1), 1500, montgomery=True)) == PACKET_FAULTS


def overlaps_in(prediction):
    """Pairs of a take, and of a command that ran between it and the start of its work."""
    since_start = {}
    for opcode in prediction.opcodes[: prediction.commands]:
        yield from ((opcode, between) for between in since_start.pop(opcode, []))
        for commands in since_start.values():
            commands.append(opcode)
        if opcode in TAKES:
            since_start[TAKES[opcode]] = []


def fuzz_full(seed, packets, rtl=(), **options):
    """Yields the prediction of each packet whose reply met it."""
    with Shell(build_shell("full", rtl), seed) as shell:
        checked = checked_packets(
            shell, random.Random(seed), built=BUILT["full"], disturb=True, **options
        )
        yield from islice(checked, packets)


def test_packets_for_the_units_that_work_side_by_side():
    predictions = list(fuzz_full(1, 1000))
    assert {each.fault for each in predictions} >= PACKET_FAULTS
    assert {code for each in predictions for code in each.opcodes[: each.commands]} >= BUILT["full"]
    overlaps = {pair for each in predictions for pair in overlaps_in(each)}
    assert overlaps >= set(product(TAKES.values(), PRODUCTS))


@pytest.mark.slow
def test_each_command_is_refused_and_runs_beside_each_unit():
    """It goes on past 5,000 packets for as long as a case is missing, which depends on the seed."""
    unrefused, unmet = set(BUILT["full"]), set(product(TAKES.values(), FIRST_COMMANDS))
    unmet = {(take, other) for take, other in unmet if other in BUILT["full"]}
    # A start of the same unit abandons its work, and the codec does one thing at a time.
    unmet -= {(take, start) for start, take in TAKES.items()}
    unmet -= {(RIVALS.get(take), start) for start, take in TAKES.items()}
    unmet -= set(product([Opcode.TAKE_DECODED], [Opcode.ENCODE, Opcode.ENCODE_ROUNDED]))
    for count, each in enumerate(fuzz_full(SEED, 50_000 * EFFORT), 1):
        unmet -= set(overlaps_in(each))
        if each.fault == Status.PARAMETER:
            unrefused.discard(each.opcodes[-1])
        if count >= 5000 * EFFORT and not unrefused and not unmet:
            break
    assert not unrefused
    assert not unmet


@pytest.mark.slow
def test_packets_with_polynomials_of_any_length():
    predictions = list(fuzz_full(SEED, 100 * EFFORT, max_n=MAX_N))
    assert any(any(overlaps_in(each)) for each in predictions)


@pytest.mark.slow
def test_a_write_into_a_message_is_caught(tmp_path):
    unguarded = Fault("zyntru_range_check.sv", "hit_q != 0", "hit_q[0]")
    with pytest.raises(AssertionError, match="a wrong reply"):
        list(fuzz_full(1, 5000, unguarded.plant(workshop.sources(), tmp_path)))


def test_every_command_on_bytes_is_fuzzed_on_some_preset():
    assert set().union(*BUILT.values()) == BYTE_COMMANDS


@pytest.mark.parametrize(
    ("preset", "packets"),
    [
        ("ntruencrypt", 500),
        pytest.param("ntruencrypt", 10_000, marks=pytest.mark.slow),
        pytest.param("mlkem", 1500, marks=pytest.mark.slow),
    ],
)
def test_a_schemes_preset_has_its_own_commands_and_refuses_the_others(preset, packets):
    built = BUILT[preset]
    with Shell(build_shell(preset), SEED) as shell:
        checked = checked_packets(shell, random.Random(SEED), built=built, disturb=True)
        predictions = list(islice(checked, packets * EFFORT))
    assert {code for each in predictions for code in each.opcodes[: each.commands]} >= built
    assert {each.opcodes[-1] for each in predictions if each.fault == Status.UNSUPPORTED} - built


@pytest.mark.slow
@pytest.mark.parametrize(
    "preset", [name for name, each in read_presets().items() if "copier" not in each.optional_units]
)
def test_many_packets_through_the_shell(preset):
    with Shell(build_shell(preset), SEED) as shell:
        seen = fuzz(
            shell,
            random.Random(f"{preset} {SEED}"),
            5000 * EFFORT,
            montgomery=read_presets()[preset].has_montgomery,
        )
    assert set(seen) == PACKET_FAULTS


@pytest.mark.slow
def test_a_planted_fault_is_caught(tmp_path):
    lenient = Fault(
        "zyntru_decoder.sv", "command_i.argument < 16'(Slots)", "command_i.argument <= 16'(Slots)"
    )
    program = build_shell("small", lenient.plant(workshop.sources(), tmp_path))
    with Shell(program) as shell, pytest.raises(AssertionError, match="a wrong reply"):
        fuzz(shell, random.Random(1), 30_000)
