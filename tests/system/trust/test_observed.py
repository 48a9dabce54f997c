"""The ARM binary and the RTL, run on different secrets, behave alike and leave the same behind."""

import re
import subprocess

import pytest

import c_library
from support import machines
from support.kem_client import PATHS
from support.kems import MLKEM
from system.trust import compilers
from system.trust.observations import Setup, differences, observe
from system.trust.sets import DEFINED, NTRUENCRYPT, SETS

RANDOM, TIMEOUT, BUS, DECRYPTION, KEY_MODULUS, KEY_HASH = 3, 6, 8, 18, 25, 26
HPS, HRSS, PRIME = "ntruhps2048509", "ntruhrss701", "sntrup653"
OFFLOADED = "coprocessor", "fabric"
# Two keys of a batch and one alone draw g three times, and almost always no more.
SEEDS = range(1, 20)
PUBLIC = "draws", "long_entries"


def runs_that_declassify_alike(setup):
    """One run whose ciphertexts are accepted, and one on other secrets whose are rejected."""
    seeds = iter(SEEDS)
    runs = (observe(setup, seed) for seed in seeds)
    accepting = next(run for run in runs if run.summary["long_entries"] == 0)
    for seed in seeds:
        rejecting = observe(setup, seed, damage=1 << seed % 8, filler=0xFF)
        if all(rejecting.summary[each] == accepting.summary[each] for each in PUBLIC):
            return accepting, rejecting
    pytest.fail("no two seeds agree in what is public")


def assert_alike(setup):
    accepting, rejecting = runs_that_declassify_alike(setup)
    encrypts = setup.scheme in NTRUENCRYPT
    accepted = accepting.summary["accepted"], rejecting.summary["accepted"]
    assert accepted == ((1, 1) if encrypts else (2, 0))
    assert accepting.summary["released"]
    failures = [status for _, status in accepting.steps if status]
    refusals = [DECRYPTION] * 2 * encrypts + [KEY_HASH, KEY_MODULUS] * (setup.scheme in MLKEM)
    expected = [*refusals, RANDOM]
    assert failures == expected + ([BUS, TIMEOUT] if setup.path in OFFLOADED else [])
    assert differences(setup, accepting, rejecting) == []
    return accepting


def every_set_and_path():
    sample = [
        (HPS, "portable"),
        (HRSS, "neon"),
        (PRIME, "neon"),
        ("ees449ep1", "neon"),
        ("mlkem512", "neon"),
    ]
    sample += [(name, "coprocessor") for name in (HPS, "sntrup761", "ees887ep1", DEFINED)]
    sample += [(name, "fabric") for name in (HPS, DEFINED, "mlkem512", "ees401ep1")]
    for number, scheme in enumerate(SETS):
        for path in PATHS:
            # The sets take turns at the four ways to attach the coprocessor.
            attached = {"coherent": number % 2 == 0, "interrupt": number % 4 < 2}
            setup = Setup(scheme, path, **(attached if path in OFFLOADED else {}))
            marks = [] if (scheme, path) in sample else [pytest.mark.slow]
            yield pytest.param(setup, marks=marks, id=f"{scheme}-{path}")


@pytest.mark.parametrize("setup", list(every_set_and_path()))
def test_secrets_change_no_trace_and_leave_no_residue(setup):
    assert_alike(setup)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "offload"),
    [
        *((HPS, 0b00111), (HPS, 0b11001), (HRSS, 0b01011), (PRIME, 0b10101), (PRIME, 31)),
        *((DEFINED, 0b01111), ("mlkem768", 0b00111), ("mlkem512", 0b01011)),
        *(("ees401ep1", 0b00111), ("ees659ep1", 0b01011), ("ees677ep1", 0b01101)),
    ],
)
def test_other_partitions_do_as_well_with_expanded_seeds(scheme, offload):
    assert_alike(Setup(scheme, "fabric", offload=offload, expand_seeds=True))


def build_observed(name, *options):
    support = machines.ROOT / "bsp/baremetal"
    flags = [*c_library.CORTEX_A9, *options, "-nostartfiles"]
    flags += [
        f"-I{support}/include",
        f"-T{support}/firmware.ld",
        "-Wl,--gc-sections,-z,noexecstack,--wrap=zyntru_expand_entry",
    ]
    sources = [compilers.HERE / "observed.c", *sorted((support / "src").glob("*.[cS]"))]
    return compilers.build(f"observed{name}", "arm-none-eabi-gcc", flags, sources)


@pytest.mark.slow
def test_a_build_for_one_kem_does_as_well():
    """The library's C is then Thumb-2 at -Os."""
    options = "-Os", "-mthumb", "-DZYNTRU_ONLY=SNTRUP761"
    firmware = build_observed("-alone", *options)
    for path in PATHS[1:]:
        assert_alike(Setup("sntrup761", path, firmware=firmware, is_alone=True))


@pytest.mark.slow
@pytest.mark.parametrize("level", ["-O2", "-Os"])
def test_other_levels_of_optimisation_do_as_well(level):
    """Vitis builds with -O2, and -Os turns a division by a constant into a call."""
    firmware = build_observed(level, level)
    sample = [(HPS, "portable"), (HRSS, "neon"), (PRIME, "portable"), (PRIME, "coprocessor")]
    sample += [("mlkem512", "portable"), ("mlkem768", "neon")]
    for scheme, path in [*sample, ("ees401ep1", "portable"), ("ees887ep1", "neon")]:
        assert_alike(Setup(scheme, path, firmware=firmware))


def test_every_division_in_the_library_is_observed():
    """So that the comparison of their operands leaves none out."""
    setups = [Setup(PRIME, "portable"), Setup(PRIME, "neon"), Setup(HPS, "coprocessor")]
    setups += [Setup("ees401ep1", "neon"), Setup(DEFINED, "portable"), Setup(DEFINED, "fabric")]
    seen = {name for s in setups for name in observe(s, 1).observations[-1]["divisions"]}
    library = setups[0].program.parents[1] / "sw/libzyntru.a"
    listing = subprocess.check_output([compilers.tool("arm-none-eabi-objdump"), "-dr", library])
    dividing = {
        function.split(">")[0]
        for function in re.split(r"\n[0-9a-f]{8} <", listing.decode())
        if re.search(r"__aeabi_\w*div|__u?(div|mod)\w+\d\b|\t(vdiv|vsqrt|[su]div)", function)
    }
    assert dividing
    # The bring-up check has no secret, and only a coprocessor path without NEON calls the other.
    exempt = ("zyntru_check_", "zyntru_divsteps_portable")
    assert {name for name in dividing - seen if not name.startswith(exempt)} == set()


@pytest.mark.parametrize(
    ("plant", "sign"),
    [
        ("branch", "flow"),
        ("lookup", "addresses"),
        ("division", "divisions"),
        ("length", "handshakes"),
        ("stack", "stack"),
        ("context", "context"),
        ("neon", "d20"),
        ("dma", "dma_memory in DDR"),
        ("no_wipe", "fabric"),
    ],
)
def test_a_planted_fault_is_found(plant, sign):
    setup = Setup(HPS, "coprocessor", coherent=False, plant=plant)
    step, signs = differences(setup, observe(setup, 1), observe(setup, 2))[0]
    assert step == ("encaps" if plant == "no_wipe" else "plant")
    assert sign in signs
