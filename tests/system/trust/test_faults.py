"""Injected faults end well and leave no secret in the RTL, and long chains of calls agree."""

import re

import pytest

from support import machines

FOUND = 1
KILLED, OK, TIMEOUT, BUSY, BUS, DEVICE = -1, 0, 6, 7, 8, 9

# A campaign in which a fault never has this outcome did not really inject it.
TYPICAL = {
    "read_error": BUS,
    "write_error": BUS,
    "stall": TIMEOUT,
    "lost_interrupt": OK,
    "control_reset": BUSY,
    "pin_reset": DEVICE,
    "cache_turnover": OK,
    "malformed_packet": DEVICE,
    "short_deadline": TIMEOUT,
    "killed_client": KILLED,
}


def check(name, *arguments, status=0):
    result = machines.run([*machines.host(f"trust_{name}"), *map(str, arguments)], timeout=3000)
    output = (result.stdout + result.stderr).decode()
    assert result.returncode == status, output
    return output


def quick_and_slow(**counts):
    """Each backend has a quick count and a slow one. The slow one is two runs, for two cores."""
    runs = []
    for path, (quick, slow) in counts.items():
        runs.append((path, 1, quick))
        runs += [pytest.param(path, seed, slow // 2, marks=pytest.mark.slow) for seed in (2, 3)]
    return pytest.mark.parametrize(("path", "seed", "count"), runs)


@quick_and_slow(coprocessor=(300, 10_200), fabric=(60, 800), ntruencrypt=(40, 600))
def test_each_call_is_right_or_fails_by_name_in_time_and_the_next_works(path, seed, count):
    rows = re.findall(r"^(\w+) +status +(-?\d+): (\d+)$", check("inject", path, seed, count), re.M)
    assert sum(int(times) for _, _, times in rows) == count
    assert set(TYPICAL.items()) <= {(fault, int(status)) for fault, status, _ in rows}


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        ("wrong_bit", "a wrong answer|does not work"),
        ("slow_clock", "a missed deadline"),
        ("no_invalidation", "a wrong status|does not work"),
        ("no_flush_of_zeros", "secrets left in DMA memory"),
    ],
)
def test_the_campaign_finds_a_planted_fault(plant, finding):
    assert re.search(finding, check("inject", "coprocessor", 1, 100, plant, status=FOUND))


@quick_and_slow(coprocessor=(100, 1500), fabric=(20, 400), ntruencrypt=(20, 400))
def test_a_wipe_from_any_state_leaves_no_secret_in_the_rtl(path, seed, count):
    assert f"{count} wipes left nothing" in check("residue", path, seed, count)


@pytest.mark.parametrize("path", ["coprocessor", "fabric", "ntruencrypt"])
def test_the_scan_finds_a_missing_wipe(path):
    assert "secret bytes in the RTL" in check("residue", path, 1, 100, "no_reset", status=FOUND)


@quick_and_slow(coprocessor=(60, 3000), fabric=(20, 600), ntruencrypt=(10, 400))
def test_chained_calls_agree_between_software_and_coprocessor(path, seed, count):
    output = check("chain", path, seed, count)
    assert f"{count} calls agree" in output
    sets = set(re.findall(r"^call \d+: (\S+)$", output, re.MULTILINE))
    assert len(sets) >= (20 if count > 1000 else 1)


def test_the_chain_finds_a_wrong_bit():
    assert "differs" in check("chain", "coprocessor", 1, 20, "wrong_bit", status=FOUND)
