"""Benchmarks as data and as figures."""

import ctypes
import dataclasses
import functools
import io

import pytest

import zyntru
from zyntru import CheckFailed, DeviceError, InputError, Result, ports
from zyntru._binding import native
from zyntru.measure import benchmark, plots, results, this_machine

SMALL = "ntruhps2048509"
KEM_OPERATIONS = "keygen encaps decaps encaps_prepared decaps_prepared keygen_batch"


def result(path, basis="modelled", **phases):
    spent = dict.fromkeys(results.PHASES, 0) | phases
    return Result(SMALL, "decaps", path, basis, None, sum(spent.values()), 0, 0, spent)


RESULTS = [
    result("portable", multiply=900, hash=100),
    result("neon", multiply=100, invert=50, hash=50),
    result("coprocessor", wait=30, hash=50),
]


def test_off_a_board_times_are_modelled_and_repeat_exactly():
    first, second = (zyntru.bench([SMALL], ["coprocessor", "encaps"]) for _ in range(2))
    assert first == second
    assert [(each.basis, each.products_offloaded) for each in first] == [("modelled", 1)]


def test_a_boards_measurement_fills_the_contracts_members(capfd):
    """The host's software stands in for a board's."""
    found = this_machine.measure(SMALL, ["portable"], benchmark.OPERATIONS)
    assert " ".join(each.operation for each in found) == KEM_OPERATIONS
    assert capfd.readouterr() == ("", "")
    for each in found:
        assert (each.basis, each.instructions, each.pl_cycles) == ("measured", None, 0)
        assert each.microseconds == pytest.approx(sum(each.phases.values()), abs=0.1)
        assert (each.coherent, each.interrupt) == (True, False)
        assert "random" not in each.phases
        assert each.phases["multiply"] > 0
    assert found[-1].products_in_software < 32, "a batch's figures are per key"


def test_a_simulation_is_never_measured():
    with pytest.raises(InputError, match="no processor to time"):
        zyntru.bench([SMALL], ["coprocessor"], attachment=zyntru.ports.Simulation())


def as_if_real(simulation):
    """An attachment with a port of its own, as PYNQ's is. Its clock counts the fabric's cycles."""
    port = native.Port.from_buffer_copy(simulation.port)
    return ports.Attachment(port, "a stand-in for a board", simulated=False)


@pytest.mark.parametrize("name", [SMALL, "ees401ep1", "sntrup-67-1319-22"])
def test_an_attachment_is_measured_on_the_same_calls_as_the_model(name):
    simulation, only = (
        ports.Simulation(hp_port=True),
        ["coprocessor", "keygen", "decaps", "decrypt"],
    )
    measured = zyntru.bench([name], only, attachment=as_if_real(simulation))
    assert [(each.basis, each.coherent) for each in measured] == 2 * [("measured", False)]
    counts = [
        [(each.operation, each.products_offloaded, each.engine_cycles) for each in found]
        for found in (measured, zyntru.bench([name], only))
    ]
    assert counts[0] == counts[1]


def test_a_wrong_result_is_never_timed():
    simulation = ports.Simulation(hp_port=True)
    attachment = as_if_real(simulation)

    def invalidate_and_damage(state, start, length):
        """Spares the short replies of the self-test."""
        simulation.port.invalidate(state, start, length)
        if length > 1000:
            ctypes.c_uint8.from_address(start + 500).value ^= 1

    attachment.port.invalidate = type(attachment.port.invalidate)(invalidate_and_damage)
    with pytest.raises(CheckFailed, match=r"secrets .* disagree"):
        zyntru.bench([SMALL], ["coprocessor", "encaps"], attachment=attachment)


def test_a_fault_keeps_its_exception_and_the_dma_memory():
    simulation = ports.Simulation()
    attachment = as_if_real(simulation)
    simulation.inject("read error")
    with pytest.raises(DeviceError, match="bus"):
        zyntru.bench([SMALL], ["coprocessor", "encaps"], attachment=attachment)
    assert attachment in ports._reserved


def test_the_usual_schemes_are_the_standard_ones_and_the_shorter_rsa_keys():
    rsa = ["rsa512", "rsa1024", "rsa1536", "rsa2048"]
    assert this_machine.usual_schemes() == [*zyntru.schemes(), *zyntru.encryption_schemes(), *rsa]


@pytest.mark.parametrize(
    ("draw", "widths"),
    [
        (plots.speed_up_bars, [2.5]),
        (functools.partial(plots.speed_up_bars, baseline="portable"), [12.5]),
        (plots.amdahl_bars, [2.5, 4]),
        (plots.phase_bars, [50, 50, 100, 50, 30]),
    ],
)
def test_a_figure_shows_its_numbers_with_a_legend_and_their_source(draw, widths):
    figure = draw(RESULTS)
    figure.savefig(io.BytesIO())
    panel, key = figure.axes
    assert [bar.get_width() for bar in panel.patches if bar.get_width()] == widths
    assert "(modelled on the virtual board)" in panel.get_xlabel()
    assert len(key.get_legend().get_texts()) >= 2
    measured = draw([dataclasses.replace(each, basis="measured") for each in RESULTS])
    assert "(measured on a board)" in measured.axes[0].get_xlabel()
    with pytest.raises(InputError):
        draw([])


@pytest.mark.parametrize("text", ["", "[]", "{}", "[1]", '[{"scheme": "x"}]', "[" * 10**5], ids=len)
def test_a_file_without_results_is_refused(tmp_path, text):
    (tmp_path / "bench.json").write_text(text)
    with pytest.raises(InputError, match=r"bench\.json"):
        results.load(tmp_path / "bench.json")
