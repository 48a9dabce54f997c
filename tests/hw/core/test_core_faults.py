"""Faults planted in the core, which its checks or the core itself must notice."""

from dataclasses import replace

import pytest
from core_bench import (
    Exchange,
    assert_fails,
    check_equal_cycles,
    check_framing,
    check_no_residue,
    check_starvation,
    wipe,
)

from support.planted import Fault
from zyntru import core
from zyntru.core.interface import Operation, Status

pytestmark = pytest.mark.slow

NAME = "ees401ep1"
SEQUENCER = "zyntru_core_sequencer.sv"


def on_a_simulation(check):
    def run(program):
        with core.Core(program, stalls=True) as simulation:
            check(simulation, Exchange(NAME))

    return run


FAULTS = {
    "only a header's length is checked": (
        Fault(SEQUENCER, "inlet.word != operand", "inlet.word[15:0] != operand[15:0]"),
        on_a_simulation(check_framing),
        "BAD_HEADER",
    ),
    "a starved draw stays open": (
        Fault(
            "zyntru_core_random.sv",
            "if (shut_i) {bytes_o, upper_half_q}",
            "if (shut_i) {upper_half_q}",
        ),
        on_a_simulation(check_starvation),
        f"RANDOM_STARVED|{NAME}",
    ),
    "half a random word stays": (
        Fault("zyntru_core_random.sv", "{bytes_o, upper_half_q} <=", "bytes_o <="),
        lambda program: check_no_residue(program, NAME, wipe),
        "outlasts the wipe",
    ),
    "a secret bit holds up the next instruction": (
        Fault(
            SEQUENCER,
            "settled_q <= start_i || fetches",
            "settled_q <= moves && action == ActionForward && ^reply_word_i || start_i || fetches",
        ),
        lambda program: check_equal_cycles(program, NAME),
        "change the time",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(name, tmp_path):
    fault, check, message = FAULTS[name]
    program = core.simulation.build(
        core.design([NAME]), fault.plant(core.designs.sources(), tmp_path)
    )
    with pytest.raises(AssertionError, match=message):
        check(program)


def test_a_command_that_the_shell_refuses_is_a_fault():
    """Without its judge, the core is one whose hardware does not do what its ROM asks."""
    programs = core.design([NAME]).programs
    lacking = (replace(each, units=tuple(set(each.units) - {"judge"})) for each in programs)
    exchange = Exchange(NAME)
    with core.Core(core.CoreDesign(tuple(lacking))) as simulation:
        exchange.load(simulation)
        assert_fails(exchange.run(simulation, Operation.DECRYPT), Status.FAULT)
        wipe(simulation, exchange)
