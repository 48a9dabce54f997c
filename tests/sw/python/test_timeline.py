"""Timelines: against the call's own totals, the RTL's counters and the profiling hooks."""

import functools
import json
import re
from collections import Counter
from pathlib import Path

import pytest
import pywellen

import zyntru
from zyntru import InputError, ports
from zyntru._binding import native
from zyntru.measure import plots, timelines, tracing
from zyntru.measure.boots import read_boots
from zyntru.measure.virtual_board import VirtualBoard

SMALL = "ntruhps2048509"


@pytest.fixture(scope="module")
def offloaded():
    return zyntru.timeline(SMALL, "decaps", "coprocessor")


@pytest.fixture(scope="module")
def log():
    return VirtualBoard().console("bench", f"{SMALL} decaps neon coprocessor timeline")


def length(spans):
    return sum(span.end - span.start for span in spans)


def assert_is_sound(timeline):
    spent = Counter()
    for span in timeline.lanes["ARM"]:
        spent[span.name] += span.end - span.start
    for phase, microseconds in timeline.result.phases.items():
        assert spent[phase] == pytest.approx(microseconds, abs=0.1), phase
    for spans in timeline.lanes.values():
        edges = [edge for span in spans for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        assert 0 <= edges[0] < edges[-1] <= timeline.microseconds


def test_the_lanes_agree_with_the_counters(offloaded):
    assert_is_sound(offloaded)
    result, lanes = offloaded.result, offloaded.lanes
    assert length(lanes["jobs"]) * result.fabric_mhz == pytest.approx(result.pl_cycles, abs=3)
    products = lanes["multiplier"]
    # The counter goes on while the shell reduces a product's last row.
    assert 0 < result.engine_cycles - length(products) * result.fabric_mhz <= 30 * len(products)
    assert [span.name for span in products] == ["MULTIPLY_TERNARY"] * 2 + ["MULTIPLY"]
    for span in products + lanes["bus: packet"] + lanes["bus: reply"]:
        assert any(job.start <= span.start and span.end <= job.end for job in lanes["jobs"])
    (plain,) = zyntru.bench([SMALL], ["coprocessor", "decaps"])
    assert result.microseconds == pytest.approx(plain.microseconds, rel=0.03)


def test_the_hooks_see_the_jobs_where_the_rtl_has_them(offloaded, log):
    software, hooked = tracing.timelines_in(read_boots(log.splitlines(), "measured"))
    assert (list(software.lanes), list(hooked.lanes)) == (["ARM"], ["ARM", "jobs"])
    assert_is_sound(hooked)
    # The hooks leave out the bus's latency before the first word and after the last.
    for seen, real in zip(hooked.lanes["jobs"], offloaded.lanes["jobs"], strict=True):
        assert (seen.start, seen.end) == pytest.approx((real.start, real.end), abs=1.5)


@pytest.mark.parametrize(
    ("scheme", "operation", "unit", "command", "cycles"),
    [
        # The exact figures of docs/units.md, for work that goes on in the background.
        ("sntrup761", "keygen", "inverter", "INVERT", 55_913),
        ("sntrup761", "keygen", "trit_inverter", "INVERT_TRITS", 7_216),
        ("sntrup761", "keygen", "sorter", "SORT_SHORT", 1_170),
        ("sntrup761", "keygen", "sha512", "SHA512", 84 * 10),
        ("ntruhrss701", "encaps", "keccak", "KECCAK", 147),
    ],
)
def test_a_units_lane_has_its_work_in_the_background(scheme, operation, unit, command, cycles):
    timeline = in_the_fabric(scheme, operation)
    spans = [span for span in timeline.lanes[unit] if span.name == command or "TAKE" in span.name]
    shown = length(spans) * timeline.result.fabric_mhz
    assert shown == pytest.approx(cycles, rel=0.03, abs=30)


@functools.cache
def in_the_fabric(scheme, operation):
    return zyntru.timeline(scheme, operation, "fabric")


def test_an_attachment_is_measured_by_the_hooks():
    simulation = ports.Simulation()
    port = native.Port.from_buffer_copy(simulation.port)
    attachment = ports.Attachment(port, "a stand-in for a board", simulated=False)
    timeline = zyntru.timeline(SMALL, "encaps", attachment=attachment)
    assert (timeline.result.basis, list(timeline.lanes)) == ("measured", ["ARM", "jobs"])
    assert "measured on a board" in plots.timeline_lanes(timeline).axes[-1].get_xlabel()
    with pytest.raises(InputError, match="only the virtual board"):
        zyntru.timeline(SMALL, "encaps", attachment=attachment, waveform="a.fst")
    with pytest.raises(InputError, match="holds the preset rsa"):
        zyntru.timeline(SMALL, "encaps", attachment=attachment, preset="full")


def test_the_trace_has_every_span_in_a_named_lane(offloaded):
    trace = json.loads(timelines.to_chrome_trace([offloaded, offloaded]))
    events = trace["traceEvents"]
    lanes = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    assert len(lanes) == 2 * len(offloaded.lanes)
    spans = [
        (lanes[e["tid"]], e["name"], e["ts"], pytest.approx(e["ts"] + e["dur"]))
        for e in events
        if (e["ph"], e["pid"]) == ("X", 2)
    ]
    assert spans == [span for spans in offloaded.lanes.values() for span in spans]
    assert "modelled" in trace["otherData"]["basis"]


def test_the_command_writes_all_three_files(run):
    line = f"timeline {SMALL} encaps fabric --offload products,hash --json t.json --plot t.svg"
    result = run(line, "--waveform", "t.fst", "--depth", 2)
    assert result.status == 0
    assert "offloading products,hash" in result.out
    assert [row.split()[0] for row in result.out.splitlines()[2:4]] == ["ARM", "jobs"]
    assert "keccak" in Path("t.json").read_text()
    assert "modelled on the virtual board" in Path("t.svg").read_text()
    names = [each.full_name for each in pywellen.Waveform("t.fst").all_vars()]
    assert max(name.count(".") for name in names if "[" not in name) == 3
    assert (run(line).status, "exists" in run(line).err) == (2, True)


def test_a_boards_log_gives_a_measured_timeline(run, log):
    Path("log").write_text(log)
    result = run(f"timeline {SMALL} decaps coprocessor neon --log log")
    assert (result.status, result.out.count("\nARM ")) == (0, 2)
    assert "measured on a board" in result.out
    assert "modelled" not in result.out.lower()
    assert run("bench --log log --only neon decaps").status == 0
    assert (
        f"send the firmware `{SMALL} encaps neon timeline`"
        in run(f"timeline {SMALL} encaps neon --log log").err
    )
    Path("log").write_text(log.replace("phase=hash", "phase=hosh", 1))
    assert "damaged event" in run(f"timeline {SMALL} decaps neon --log log").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("encaps fabrik", "did you mean 'fabric'"),
        ("encrypt", "has no operation encrypt"),
        ("encaps neon --offload hash", "needs the path fabric"),
        ("encaps neon fabric --waveform a.fst", "name one path"),
        ("encaps --depth 2", "needs --waveform"),
        ("encaps --depth 0 --waveform a.fst", "--depth takes a whole number"),
        ("encaps --plot a.jpg", "must end in"),
        ("encaps --json a --waveform a", "twice|same"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(run, line, message):
    result = run(f"timeline {SMALL} {line}")
    assert (result.status, bool(re.search(message, result.err))) == (2, True), result.err
    assert list(Path().iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "operation", "path"),
    [
        ("sntrup1277", "keygen_batch", "coprocessor"),
        ("mlkem1024", "keygen_batch", "neon"),
        ("rsa2048", "modexp", "coprocessor"),
        ("ees1499ep1", "decrypt", "fabric"),
    ],
)
def test_the_longest_calls_fit_the_log(scheme, operation, path):
    timeline = zyntru.timeline(scheme, operation, path)
    assert length(timeline.lanes["ARM"]) == pytest.approx(timeline.microseconds, rel=1e-3)
    assert timeline.microseconds >= timeline.result.microseconds - 0.1
