"""The path "fabric" from Python and the command line, and how it is measured."""

import hashlib
import json
from pathlib import Path

import pytest

import zyntru
from support import machines
from zyntru import Context, InputError, Kem, interface, offload, ports
from zyntru._binding import native
from zyntru.kat import NistRandom
from zyntru.measure import identity, results
from zyntru.measure.boots import DEMO_OPERATIONS, DEMO_SCHEMES
from zyntru.measure.virtual_board import VirtualBoard

SMALL = "ntruhps2048509"
SEED = bytes(48)
KEYS = Kem(SMALL, Context(random=NistRandom(SEED))).keygen()


def encapsulate(backend, **settings):
    context = Context(backend, random=NistRandom(SEED), **settings)
    with context.profile() as profile:
        return Kem(SMALL, context).encaps(KEYS.public_key), profile


def recording(make, made):
    def record(**options):
        made.append(make(**options))
        return made[-1]

    return record


def test_each_scheme_has_the_preset_of_its_kind():
    assert {offload.preset_for(name) for name in zyntru.encryption_schemes()} == {"ntruencrypt"}
    assert {offload.preset_for(name) for name in [*zyntru.schemes(), "rsa512", None]} == {"full"}


def test_the_names_are_the_librarys():
    names = map(native.library().zyntru_offload_name, range(len(offload.OFFLOADS) + 1))
    assert list(names) == [*map(str.encode, offload.OFFLOADS), None]


def test_each_offloaded_backend_simulates_its_own_preset():
    contexts = map(Context, ["coprocessor", "fabric"])
    found = [(each.path, each.attachment.preset) for each in contexts]
    assert found == [("coprocessor", "rsa"), ("fabric", "full")]


def test_the_mask_moves_the_work_and_not_the_bytes():
    expected, _ = encapsulate("software")
    cycles = []
    for names in "", ["products"], "hash, products", None:
        encapsulation, profile = encapsulate("fabric", offload=names)
        assert (encapsulation, profile.steps_declined) == (expected, 0)
        cycles.append(profile.fabric_busy_cycles)
    assert 0 == cycles[0] < cycles[1] < cycles[2] != cycles[3]


def test_what_a_bitstream_lacks_is_counted():
    encapsulation, profile = encapsulate("fabric", attachment=ports.Simulation())
    assert encapsulation == encapsulate("software")[0]
    assert profile.steps_declined > 0
    assert profile.products_offloaded == 1


@pytest.mark.parametrize("backend", ["software", "fabric"])
def test_a_seed_is_expanded_by_shake256(backend):
    seeds = NistRandom(SEED)
    by_hand = Context(random=lambda count: hashlib.shake_256(seeds(32)).digest(count))
    expected = Kem(SMALL, by_hand).encaps(KEYS.public_key)
    assert encapsulate(backend, expand_seeds=True)[0] == expected


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: Context("fabric", offload=["hsh"]), "no offload 'hsh': did you mean 'hash'"),
        (lambda: Context("fabric", offload="hash,"), "no offload ''"),
        (lambda: Context("coprocessor", offload="hash"), 'only for the backend "fabric"'),
        (lambda: Context(attachment=ports.Simulation()), "an attachment is only for"),
        (lambda: ports.Simulation(preset="small"), "no simulated preset 'small'"),
        (lambda: zyntru.bench(SMALL, "neon", offload="hash"), 'only for the path "fabric"'),
        (lambda: zyntru.bench(only="fabric modexp"), "name the scheme"),
    ],
)
def test_a_bad_setting_is_named(call, complaint):
    with pytest.raises(InputError, match=complaint):
        call()


def test_an_exchange_on_the_command_line(run):
    Path("pk").write_bytes(KEYS.public_key)
    Path("sk").write_bytes(KEYS.secret_key)
    sent = run(f"encaps {SMALL} --pk pk --ct ct --backend fabric --expand-seeds")
    received = run(f"--backend fabric --offload codec,hash decaps {SMALL} --sk sk --ct ct")
    assert (sent.status, len(sent.out.strip())) == (0, 64)
    assert received == sent


def test_the_command_line_encrypts_on_the_preset_that_has_the_units(run, monkeypatch):
    made = []
    monkeypatch.setattr(ports, "Simulation", recording(ports.Simulation, made))
    Path("note").write_bytes(b"hello")
    assert run("keygen ees659ep1 --pk pk --sk sk").status == 0
    assert run("encrypt ees659ep1 --pk pk --in note --out ct --backend fabric").status == 0
    line = "decrypt ees659ep1 --sk sk --in ct --out copy --backend fabric --offload hash,sample"
    assert (run(line).status, Path("copy").read_bytes()) == (0, b"hello")
    assert [simulation.preset for simulation in made] == ["ntruencrypt"] * 2


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (f"keygen {SMALL} --pk a --sk b --offload hash", "needs --backend fabric"),
        (f"kat {SMALL} a.rsp --backend coprocessor --offload hash", "needs --backend fabric"),
        (f"profile {SMALL} encaps --offload hash", "needs the path fabric"),
        ("bench --backend fabric --offload hash,sort", "there is no offload 'sort'"),
    ],
)
def test_a_bad_offload_is_bad_input(run, line, complaint):
    result = run(line)
    assert (result.status, complaint in result.err) == (2, True), result.err


def test_each_path_is_measured_on_its_preset(run):
    assert run(f"bench {SMALL} ees401ep1 --only keygen --json out.json").status == 0
    found = [(each.scheme, each.path, each.preset) for each in results.load("out.json")]
    usual = [(path, "rsa") for path in ("portable", "neon", "coprocessor")]
    assert found == [
        *((SMALL, *each) for each in [*usual, ("fabric", "full")]),
        *(("ees401ep1", *each) for each in [*usual, ("fabric", "ntruencrypt")]),
    ]


def test_the_benchmark_takes_a_mask_and_seed_expansion(run):
    def encaps(options):
        printed = run(f"bench {SMALL} --json - {options}").out
        (record,) = json.loads(printed)
        return record

    whole, part = (
        encaps("--only encaps --backend fabric --expand-seeds"),
        encaps("--only encaps fabric --offload hash,products"),
    )
    assert (whole["offload"], whole["expand_seeds"]) == (offload.OFFLOADS, True)
    assert (part["offload"], part["expand_seeds"]) == (["products", "hash"], False)
    assert whole["phases"]["sample"] < part["phases"]["sample"] / 5
    assert whole["random_microseconds"] < part["random_microseconds"] / 5


def test_a_cold_call_pays_for_memory_and_a_warm_one_does_not():
    usual, slow = (
        VirtualBoard(options).bench([SMALL], ["neon", "encaps"])[0]
        for options in ([], ["--ddr-cycles", "1000"])
    )
    assert slow.cold_microseconds > 2 * usual.cold_microseconds
    assert slow.microseconds < 1.1 * usual.microseconds


@pytest.mark.slow
def test_a_log_of_the_demo_on_full_names_its_preset_and_has_four_paths():
    log = machines.run(machines.board("demo", "--preset", "full", "--fabric-mhz", "100")).stdout
    found = results.collect(log.decode().splitlines(), "measured")
    assert len(found) == 4 * len(DEMO_SCHEMES) * len(DEMO_OPERATIONS)
    assert {(each.preset, round(each.fabric_mhz)) for each in found} == {("full", 100)}


@pytest.mark.parametrize("preset", ["rsa", "full", "ntruencrypt"])
def test_only_a_presets_own_registers_name_it(preset):
    simulation = ports.Simulation(preset=preset)
    offsets = interface.REGISTER_ABILITIES, interface.REGISTER_LIMITS, interface.REGISTER_UNITS
    port = simulation.port
    abilities, limits, units = (port.read_register(port.self, offset) for offset in offsets)
    assert identity.preset_of(abilities, limits, units) == preset
    for altered in [
        (abilities + (1 << interface.ABILITIES_ENGINE_SHIFT), limits, units),
        (abilities + (1 << interface.ABILITIES_MULTIPLIERS_SHIFT), limits, units),
        (abilities, limits - 1, units),
        (abilities, limits, units ^ interface.UNITS_KECCAK),
        # An older driver hides the register of the units, which then reads as zero.
        (abilities, limits, 0),
    ]:
        assert identity.preset_of(*altered) == "unknown"
