"""Waveforms and their windows, as an independent reader sees them."""

import pytest
import pywellen

import zyntru
from support import machines
from support.scenarios import EXIT_BAD_INPUT, on_board

TOP = "TOP.zyntru_coprocessor"
PICOSECONDS = 10**6
REQUEST = b"ntruhps2048509 decaps coprocessor repeat=1\n"


def signals(path, wanted=lambda name: True):
    variables = pywellen.Waveform(str(path)).all_vars()
    return {each.full_name: list(each.signal) for each in variables if wanted(each.full_name)}


def changes(path, name):
    return signals(path, f"{TOP}.{name}".__eq__)[f"{TOP}.{name}"]


def record(path, *options):
    command = machines.board("bench", "--waveform", str(path), *map(str, options))
    result = machines.run(command, REQUEST)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_fst_holds_what_vcd_holds(tmp_path):
    paths = [tmp_path / name for name in ("a.vcd", "a.fst")]
    for path in paths:
        assert (
            on_board("interrupts", "woken_by_job", "--waveform", str(path), "--jobs", "1").status
            == 0
        )
    from_vcd, from_fst = map(signals, paths)
    assert len(from_vcd) > 1000
    assert from_fst == from_vcd
    assert paths[1].stat().st_size < paths[0].stat().st_size / 3


def test_a_window_by_job_and_one_by_time(tmp_path):
    by_job, by_time = tmp_path / "job.fst", tmp_path / "time.fst"
    printed = record(by_job, "--jobs", "5..6", "--depth", 1)
    busy = changes(by_job, "busy")
    assert [value for _, value in busy] == [0, 1, 0, 1, 0]
    # From the middle of the first job to the middle of the second.
    start, end = ((busy[at][0] + busy[at + 1][0]) / 2 / PICOSECONDS for at in (1, 3))
    record(by_time, "--window", f"{start}..{end}", "--depth", 1)
    assert changes(by_time, "busy")[1:] == busy[2:4]
    clock = changes(by_time, "clk_i")
    assert (clock[0][0], clock[-1][0]) == pytest.approx(
        (start * PICOSECONDS, end * PICOSECONDS), abs=8000
    )
    assert not any(".u_shell." in name for name in signals(by_job))
    assert printed == machines.run(machines.board("bench"), REQUEST).stdout, (
        "recording changed a result"
    )


def test_the_arms_function_is_a_signal(tmp_path):
    record(tmp_path / "call.fst", "--during", "measure_watched_call", "--depth", 1)
    values = changes(tmp_path / "call.fst", "u_probe.arm_function")
    names = [value.to_bytes(48, "big").lstrip(b"\0").decode() for _, value in values]
    assert names[0] == "measure_watched_call"
    assert "zyntru_kem_decaps" in names[:8]
    assert "measure_print_events" not in names
    # Some of them ran while the fabric was idle, and so was not clocked.
    last_job_end = changes(tmp_path / "call.fst", "busy")[-1][0]
    assert any(
        "keccak" in name
        for (time, _), name in zip(values, names, strict=True)
        if time > last_job_end
    )


def test_a_window_that_never_opens_is_an_error(tmp_path):
    command = machines.board("board_console", "--waveform", str(tmp_path / "a.fst"), "--jobs", "7")
    result = machines.run(command, b"start_up\n")
    assert (result.returncode, b"the run had 0 jobs" in result.stderr) == (EXIT_BAD_INPUT, True)


def test_an_fst_file_on_a_full_disk_is_an_error(tmp_path):
    (tmp_path / "a.fst").symlink_to("/dev/full")
    command = machines.board("board_console", "--waveform", str(tmp_path / "a.fst"))
    result = machines.run(command, b"start_up\n")
    assert (result.returncode, b"No space left" in result.stderr) == (EXIT_BAD_INPUT, True)


@pytest.mark.parametrize(
    ("scheme", "path"),
    [
        ("ntruhps2048677", "coprocessor"),
        *(
            pytest.param(scheme, path, marks=pytest.mark.slow)
            for scheme in ("ntruhrss1373", "ntruhps40961229", "sntrup1277", "mlkem1024")
            for path in ("coprocessor", "fabric")
        ),
    ],
)
def test_one_encapsulation_with_every_signal_takes_at_most_20_mb(tmp_path, scheme, path):
    zyntru.timeline(scheme, "encaps", path, waveform=tmp_path / "a.fst")
    assert (tmp_path / "a.fst").stat().st_size <= 20 * 10**6
    assert any(
        name.endswith("u_router.request_i")
        for name in (v.full_name for v in pywellen.Waveform(str(tmp_path / "a.fst")).all_vars())
    )
