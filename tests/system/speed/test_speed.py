"""The speed that the manual promises. Instruction counts are exact, so any growth shows."""

import json
import math
from pathlib import Path

import pytest

from support.cycle_limits import ENCRYPTION_WITH_UNITS, SCHEDULED, WITH_UNITS
from zyntru.measure.virtual_board import VirtualBoard

# The coprocessor path's ceilings, in thousands of instructions and modelled microseconds, and the
# best other software's thousands of instructions, which the neon path must beat.
TARGETS = {
    "ntruhps2048677": {
        "keygen": (380, 800, 3791),
        "encaps": (58, 115, 408),
        "decaps": (66, 125, 466),
    },
    "ntruhrss701": {"keygen": (350, 800, 3521), "encaps": (34, 70, 169), "decaps": (72, 135, 507)},
    "sntrup761": {
        "keygen": (1400, 3500, 6986),
        "encaps": (115, 220, 527),
        "decaps": (80, 160, 477),
        "encaps_prepared": (80, 155, 527),
        "keygen_batch": (180, 400, 6986),
    },
    # Half of the reference implementation's instructions. Only encryption has a time to meet.
    "ees401ep1": {"encrypt": (124, 170, 248), "decrypt": (181, math.inf, 362)},
    "ees1087ep1": {"encrypt": (171, 300, 343), "decrypt": (251, math.inf, 503)},
    "ees1499ep1": {"encrypt": (247, 400, 495), "decrypt": (374, math.inf, 749)},
}

# What each call takes today, with gcc 12. Another compiler moves it a little.
CURRENT = json.loads((Path(__file__).parent / "instructions.json").read_text())
TOLERANCE = 0.05


@pytest.mark.parametrize("scheme", TARGETS)
def test_targets_are_met_and_nothing_has_slowed(scheme):
    results = VirtualBoard().bench([scheme], ["neon", "coprocessor", *TARGETS[scheme]])
    assert len(results) == 2 * len(TARGETS[scheme])
    for result in results:
        name = f"{scheme} {result.operation} {result.path}"
        thousands, microseconds, peer_thousands = TARGETS[scheme][result.operation]
        if result.path == "coprocessor":
            assert result.instructions <= 1000 * thousands, name
            assert result.microseconds <= microseconds, name
            assert (result.products_in_software, result.products_offloaded > 0) == (0, True), name
        else:
            assert result.instructions < 1000 * peer_thousands, name
        assert result.instructions == pytest.approx(CURRENT[name], rel=TOLERANCE), name


EXCHANGE = ["keygen", "encaps", "decaps"]


@pytest.mark.parametrize("scheme", WITH_UNITS)
def test_whole_operations_in_the_fabric_meet_their_targets(scheme):
    results = VirtualBoard().bench([scheme], ["fabric", *EXCHANGE])
    assert [result.operation for result in results] == EXCHANGE
    for result, (cycles, microseconds) in zip(results, WITH_UNITS[scheme], strict=True):
        assert (result.preset, round(result.fabric_mhz, 1)) == ("full", 142.9)
        assert result.pl_cycles <= cycles, result.operation
        assert result.microseconds <= microseconds, result.operation


@pytest.mark.parametrize("scheme", ENCRYPTION_WITH_UNITS)
def test_ntruencrypt_in_the_fabric_meets_its_targets(scheme):
    results = VirtualBoard().bench([scheme], ["coprocessor", "fabric", "encrypt", "decrypt"])
    limits = ENCRYPTION_WITH_UNITS[scheme]
    for products, result, microseconds in zip(results[:2], results[2:], limits, strict=True):
        assert 3 * result.microseconds <= products.microseconds, result.operation
        assert (result.preset, round(result.fabric_mhz, 1)) == ("ntruencrypt", 142.9)
        assert result.microseconds <= microseconds, result.operation
        # More would mean that its steps were placed, and its recorded packet not played.
        assert result.instructions < 5000, result.operation


# The path neon's ceilings for mlkem768, in modelled microseconds.
MLKEM_IN_SOFTWARE = [290, 315, 380]
# The Keccak permutations of each operation, which are most of its time on every path.
PERMUTATIONS = {"mlkem512": [27, 26, 32], "mlkem768": [43, 44, 53], "mlkem1024": [69, 70, 82]}


@pytest.mark.parametrize("scheme", PERMUTATIONS)
def test_mlkem_meets_its_targets_in_proportion_to_its_hashing(scheme):
    results = VirtualBoard().bench([scheme], ["neon", "fabric", *EXCHANGE])
    found = {(result.operation, result.path): result for result in results}
    for index, operation in enumerate(EXCHANGE):
        share = PERMUTATIONS[scheme][index] / PERMUTATIONS["mlkem768"][index]
        # What does not hash shrinks less, so the smallest set gets a tenth more.
        share *= 1.1 if share < 1 else 1
        neon, fabric = found[operation, "neon"], found[operation, "fabric"]
        cycles, microseconds = WITH_UNITS["mlkem768"][index]
        assert neon.microseconds <= share * MLKEM_IN_SOFTWARE[index], operation
        assert fabric.pl_cycles <= share * cycles, operation
        assert fabric.microseconds <= share * microseconds, operation
        name = f"{scheme} {operation} neon"
        assert neon.instructions == pytest.approx(CURRENT[name], rel=TOLERANCE), name


@pytest.mark.slow
@pytest.mark.parametrize("scheme", SCHEDULED)
def test_the_other_sets_keep_to_their_schedule(scheme):
    results = VirtualBoard().bench([scheme], ["fabric", *EXCHANGE])
    for result, cycles in zip(results, SCHEDULED[scheme], strict=True):
        assert result.pl_cycles <= 1.1 * cycles, result.operation


@pytest.mark.slow
@pytest.mark.parametrize("scheme", WITH_UNITS)
def test_prepared_keys_and_batches_gain_from_the_units_too(scheme):
    operations = ["encaps_prepared", "decaps_prepared", "keygen_batch"]
    results = VirtualBoard().bench([scheme], ["coprocessor", "fabric", *operations])
    times = {(result.operation, result.path): result.microseconds for result in results}
    for operation in operations:
        assert times[operation, "fabric"] <= times[operation, "coprocessor"], operation


@pytest.mark.parametrize(("scheme", "milliseconds"), [("rsa1024", 3), ("rsa2048", 17)])
def test_rsa_is_twice_as_fast_as_the_thesis(scheme, milliseconds):
    (result,) = VirtualBoard().bench([scheme], ["coprocessor", "modexp"])
    assert result.microseconds <= 1000 * milliseconds
    assert (result.products_in_software, result.products_offloaded > int(scheme[3:])) == (0, True)
    name = f"{scheme} modexp coprocessor"
    assert result.instructions == pytest.approx(CURRENT[name], rel=TOLERANCE)
