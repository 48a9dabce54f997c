"""Sweeps, and the tables and plots of results that differ only in their settings."""

import dataclasses
import itertools
import json
import re
from pathlib import Path

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zyntru
from figures import store
from support.machines import ROOT
from zyntru import InputError, Result, ports
from zyntru._binding import native
from zyntru.measure import plots, report
from zyntru.measure.results import PHASES
from zyntru.measure.virtual_board import VirtualBoard

SMALL = "ntruhps2048509"
STORED = store.from_text((ROOT / store.FILE).read_text())


def labels_of(figure):
    return [label.get_text() for label in figure.axes[0].get_yticklabels()]


def test_each_combination_has_the_row_that_a_benchmark_gives():
    options = {"mhz": [50, 100], "ports": ["acp", "hp"], "caches": ["warm", "cold"]}
    table = zyntru.sweep([SMALL], "neon coprocessor encaps", **options)
    assert list(table.path) == 2 * ["neon"] + 8 * ["coprocessor"]
    times = table[table.path != "neon"].set_index(["fabric_mhz", "port", "cache"]).microseconds
    assert list(times.index) == list(itertools.product(*options.values()))
    board = VirtualBoard(["--fabric-mhz", "50", "--port", "hp"])
    (alone,) = zyntru.bench([SMALL], "coprocessor encaps", board=board)
    assert list(times[50, "hp"]) == [alone.microseconds, alone.cold_microseconds]
    assert times.nunique() == 8
    assert list(table.speed_up * table.microseconds) == pytest.approx(
        list(table.microseconds[:2]) * 5
    )
    assert len(set(labels_of(plots.sweep_bars(table)))) == 10


def test_the_command_sweeps_presets_and_partitions(run):
    line = (
        f"sweep {SMALL} --only fabric encaps --preset rsa full --partition products products,hash"
    )
    result = run(line, "--csv", "t.csv", "--json", "t.json", "--plot", "t.svg")
    table = pandas.read_csv("t.csv")
    assert list(zip(table.preset, table.partition, table.steps_declined > 0, strict=True)) == [
        ("rsa", "products", False),
        ("rsa", "products,hash", True),
        ("full", "products", False),
        ("full", "products,hash", False),
    ]
    assert [row["microseconds"] for row in json.loads(Path("t.json").read_text())] == list(
        table.microseconds
    )
    assert result.out.count(" modelled ") == 4
    assert "preset=rsa or full" in result.out
    assert "preset full, products,hash" in Path("t.svg").read_text()


@pytest.mark.slow
def test_a_preset_that_the_board_lacks_is_built():
    table = zyntru.sweep([SMALL], "coprocessor decaps", presets=["small", "rsa"])
    assert list(table.preset) == ["small", "rsa"]
    assert table.pl_cycles[0] > 2 * table.pl_cycles[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--mhz 100 0", "from 1 to 250"),
        ("--mhz nan", "from 1 to 250"),
        ("--preset fulll", "did you mean 'full'"),
        ("--port gp", "choose from acp, hp|did you mean"),
        ("--cache hot", "cache state 'hot'"),
        ("--partition products,hush", "did you mean 'hash'"),
        ("--only neon --partition hash", "only for the path"),
        ("--only encrypt", "has none of the operations"),
        (
            "--port acp hp --preset rsa full small --mhz " + " ".join(map(str, range(1, 200))),
            "1,000 points",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused_before_any_run(run, options, message):
    result = run(f"sweep {SMALL} {options}")
    assert (result.status, bool(re.search(message, result.err))) == (2, True), result.err


def test_a_real_board_refuses_what_it_cannot_change():
    simulation = ports.Simulation(preset="full")
    port = native.Port.from_buffer_copy(simulation.port)
    board = {"attachment": ports.Attachment(port, "a stand-in", simulated=False)}
    for options, message in [
        ({"caches": "cold"}, "cannot empty the caches"),
        ({"ports": "hp"}, "its bitstream's port"),
        ({"presets": "small"}, "holds the preset full"),
    ]:
        with pytest.raises(InputError, match=message):
            zyntru.sweep([SMALL], "encaps", **options, **board)


def made_up(number, path, mhz, preset, port, offload, interrupt):
    spent = dict.fromkeys(PHASES, 0) | {"hash": number}
    return Result(
        *(SMALL, "decaps", path, "modelled", 1, number, 0, 0, spent),
        assumptions={"preset": preset, "port": port, "fabric_mhz": mhz},
        preset=preset,
        fabric_mhz=mhz,
        offload=offload if path == "fabric" else None,
        interrupt=interrupt,
    )


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["neon", "coprocessor", "fabric"]),
            st.sampled_from([50, 100]),
            st.sampled_from(["rsa", "full"]),
            st.sampled_from(["acp", "hp"]),
            st.sampled_from([[], ["products"], ["products", "hash"]]),
            st.booleans(),
        ),
        min_size=1,
        max_size=8,
    )
)
def test_no_result_is_lost_from_a_table(choices):
    results = [made_up(101 + number, *choice) for number, choice in enumerate(choices)]
    rows = report.by_operation(results).values()
    assert {each.microseconds for row in rows for each in row.values()} == {
        each.microseconds for each in results
    }


def test_results_at_four_clocks_have_four_rows_and_four_labels():
    clocks = [25, 50, 100, 125]
    results = [made_up(1000, "neon", 100, "rsa", "acp", None, False)]
    results += [
        made_up(5000 / mhz, "coprocessor", mhz, "rsa", "acp", None, False) for mhz in clocks
    ]
    rows = [row.split() for row in report.times(results).splitlines()[2:]]
    assert [(row[3], row[-2]) for row in rows] == [(str(mhz), f"{mhz / 5:.1f}x") for mhz in clocks]
    assert report.counts(results).count(" MHz") == 4
    assert "fabric_mhz=100 or 25 or 50 or 125" in report.summary(results).replace("\n", " ")
    for draw in plots.speed_up_bars, plots.amdahl_bars:
        assert labels_of(draw(results)) == [f"{SMALL}, {mhz} MHz" for mhz in clocks]
    assert labels_of(plots.phase_bars(results))[1:] == [
        f"{SMALL}, coprocessor, {mhz} MHz" for mhz in clocks
    ]


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        (["--fast"], "fast=True"),
        (["--seed", "2"], "seed=2"),
        (["--observe", "main", "/dev/null"], "observe=True"),
    ],
)
def test_an_option_that_changes_a_result_is_among_its_assumptions(options, shown):
    (result,) = zyntru.bench([SMALL], "neon encaps", board=VirtualBoard(options))
    assert shown in report.summary([result])


def test_how_the_coprocessor_was_driven_is_among_the_conditions():
    usual = made_up(1, "coprocessor", 100, "rsa", "acp", None, False)
    changes = [{}, {"coherent": False}, {"interrupt": True}, {"expand_seeds": True}]
    assert len({report.conditions([dataclasses.replace(usual, **each)]) for each in changes}) == 4


def test_amdahls_limit_bounds_every_call_of_the_benchmark():
    calls = {tuple(name.split()[:2]) for name in STORED.calls}
    assert ("ntruhrss1373", "encaps") in calls
    for call in calls:
        software, offloaded = (STORED.call(*call, path) for path in ("neon", "coprocessor"))
        achieved = software.microseconds / offloaded.microseconds
        assert achieved <= plots.amdahl_limit(software, offloaded), call
        assert achieved <= plots.amdahl_limit(software), call


def test_each_figure_of_all_the_kems_fits_a_screen():
    operations, paths = ["keygen", "encaps", "decaps"], ["neon", "coprocessor", "fabric"]
    results = [
        STORED.call(*each) for each in itertools.product(zyntru.schemes(), operations, paths)
    ]
    for draw in plots.speed_up_bars, plots.amdahl_bars, plots.phase_bars:
        width, height = draw(results).get_size_inches() * 100
        assert (width <= 1000, height <= 850) == (True, True)


def test_a_partitions_area_grows_with_each_group():
    for scheme, whole in ("sntrup761", "full"), ("mlkem768", "mlkem"):
        groups = ["products", "hash", "codec"] + ["sample", "invert"] * (whole == "full")
        luts = [
            zyntru.partition_area(scheme, groups[:count])["lut"] for count in range(len(groups) + 1)
        ]
        assert luts == sorted(set(luts))
        assert (luts[0], luts[-1] <= STORED.preset(whole)["lut"]) == (0, True)
    assert zyntru.partition_area("sntrup761", "products")["lut"] == STORED.preset("default")["lut"]
    with pytest.raises(InputError, match="one preset"):
        zyntru.partition_area("ees401ep1", "products")


def test_the_profile_shows_shares_and_the_top_of_the_list(run):
    lines = run(f"profile {SMALL} decaps --top 3").out.splitlines()
    rows = [line.replace(",", "").rstrip("%").split()[-3:] for line in lines[2:7]]
    *parts, total = ([float(cell) for cell in row] for row in rows)
    assert [sum(column) for column in zip(*parts, strict=True)] == pytest.approx(total, abs=2)
    assert (total[2], "more: --top 0" in lines[5]) == (100, True)
    assert "fabric_mhz=142.857" in " ".join(lines)
    costs = VirtualBoard().profile(["sntrup761", "decaps", "coprocessor"])
    assert min(min(cost.cycles, cost.instructions) for cost in costs) >= 0
