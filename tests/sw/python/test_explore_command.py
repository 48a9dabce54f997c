"""`zyntru explore` and `zyntru mul --engine`."""

import csv
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from zyntru import CheckFailed, DeviceError
from zyntru.cli.exploring import values_of
from zyntru.engines import Point, design, explorer, reference
from zyntru.engines.points import pareto_front
from zyntru.rtl import synthesis, workshop

# A design that the conformance tests build too.
XNET = "xnet --n 19 --q 8192"
REQUIRED = {"engine", "parameters", "correct", "cycles", "lut", "ff", "dsp", "bram36"}


def points_in(name):
    points = json.loads(Path(name).read_text())
    assert all(point.keys() >= REQUIRED for point in points)
    return points


def test_values_are_numbers_lists_and_ranges():
    assert values_of("folding", ["1..3", "5,8", " 9, 10"]) == [1, 2, 3, 5, 8, 9, 10]
    assert values_of("butterflies", ["1..32"]) == [1, 2, 4, 8, 16, 32]
    assert values_of("n", ["509", "3..12"]) == [509, 3, 6, 12]
    assert values_of("ring", ["cyclic,prime"]) == ["cyclic", "prime"]


@pytest.fixture
def nothing_is_built(monkeypatch):
    monkeypatch.setattr(workshop, "cached_build", lambda *_: pytest.fail("something was built"))


@pytest.mark.usefixtures("nothing_is_built")
@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("ntt --q 3329", "no root of unity of order 512"),
        ("scope1 scope2 --preset sntrup761", "scope2 cannot be built: ring must be"),
        ("rotator", "there is no engine 'rotator'"),
        ("--n 64 xnet", "xnet is an engine: name it before --n"),
        ("comba --folding 2", "none of comba has a parameter folding"),
        ("xnet --folding 4..2", "runs backwards"),
        ("xnet --folding two", "takes whole numbers"),
        ("xnet --folding ,", "must be a list of values"),
        ("xnet --q 2..99999999999", "more than 10,000 points"),
        ("ntt --n 256..1000", "never reaches 1000"),
        ("xnet --jobs 0", "at least 1"),
        ("xnet --plot p.gif", "must end in one of"),
        ("xnet --plot p.png --no-synthesis", "leave out --no-synthesis"),
        ("xnet --export p.v", "must end in .sv"),
        ("xnet --folding 1,2 --export p.sv", "writes one point, and these are 2"),
        ("sorting --weight 7", "weight must be even"),
        ("sorting --n 8 --weight 10", "weight must be from 2 to 8"),
        ("fisher-yates --set ntruhrss701", "it draws for NTRU-HPS, not for ntruhrss701"),
        ("modulo --set ntruhrss701 --n 5", "leave out n"),
        ("fisheryates", "did you mean 'fisher-yates'"),
        ("picorv32 --isa rv64", "isa must be rv32i or rv32im"),
        ("picorv32 --set ntruhrss701", "ring must be negacyclic"),
        ("hls --style naive --butterflies 8", "in the naive style"),
        ("hls --style naive --set cryptonets", "q must be below 2^32"),
        ("hls --export p.sv", "must end in .h"),
        ("hls keccak --plot p.png", "needs both cycles and area"),
        ("modulo --export p.sv", "writes an engine or hls, not modulo"),
        ("keccak --no-synthesis", "keccak is only synthesised"),
        ("keccak --n 5", "none of keccak has a parameter n"),
        ("core --set ees401ep1 --operations keygen", "the core has no keygen for ees401ep1"),
        ("core --set sntrup76", "did you mean 'sntrup761'"),
        ("comba --target gpu", "choose from fpga, asic"),
        ("xnet --json kept", "pass --force"),
        ("xnet --json p --csv p", "named twice"),
        ("xnet --json no/p", "there is no folder"),
    ],
)
def test_bad_input_is_refused_before_any_work(run, words, reason):
    Path("kept").write_text("kept")
    result = run(f"explore {words}")
    assert (result.status, result.out) == (2, "")
    assert reason in result.err
    assert [path.read_text() for path in Path().iterdir()] == ["kept"]


def test_a_sweep_goes_on_without_what_cannot_work(run):
    result = run(f"explore {XNET} --width 1,3 --no-synthesis --json p.json --csv p.csv")
    assert result.status == 0
    assert "leaving out xnet n=19 q=8192 width=3" in result.err
    built, refused = points_in("p.json")
    assert (built["correct"], built["cycles"], built["lut"]) == (True, 21, None)
    assert (refused["correct"], refused["cycles"]) == (None, None)
    assert "power of two" in refused["error"]
    rows = list(csv.DictReader(Path("p.csv").read_text().splitlines()))
    assert [(row["width"], row["cycles"]) for row in rows] == [("1", "21"), ("3", "")]


@pytest.fixture
def stand_in_area(monkeypatch):
    engine = {"lut": 20000, "ff": 10, "dsp": 128, "bram36": 0, "logic_ns": 5.0}
    rest = {"lut": 10000, "ff": 10, "dsp": 0, "bram36": 16, "logic_ns": 2.0}
    monkeypatch.setattr(synthesis, "of_engine", lambda _: engine)
    monkeypatch.setattr(synthesis, "of_surroundings", lambda _: rest)


@pytest.mark.usefixtures("stand_in_area")
def test_the_figures_that_follow_from_area(run):
    result = run(f"explore {XNET} --json p.json --plot p.svg --export p.sv")
    (point,) = points_in("p.json")
    # The SCOPE slides give 72,429 for 20,000 LUTs and 128 DSPs.
    assert (point["equivalent_luts"], point["area_delay"]) == (72429, round(72429 * 21 * 0.005))
    assert (point["fits"], point["mhz"]) == (["Z-7020"], 100)
    assert "equivalent LUTs (synthesised)" in Path("p.svg").read_text()
    assert Path("p.sv").read_text() == design("xnet", n=19, q=8192).package()
    assert f"make bitstream DESIGN={Path('p.sv').resolve()} MHZ=100" in result.out


@pytest.mark.parametrize(("failure", "status"), [(CheckFailed, 1), (DeviceError, 3)])
@pytest.mark.usefixtures("stand_in_area")
def test_a_failed_point_is_reported_and_the_rest_go_on(run, monkeypatch, failure, status):
    sound = explorer._cycles

    def cycles(chosen):
        if chosen.n == 20:
            raise failure("planted")
        return sound(chosen)

    monkeypatch.setattr(explorer, "_cycles", cycles)
    result = run("explore xnet --n 20 19 --q 8192 --json p.json --jobs 1")
    assert result.status == status
    assert "n=20" in result.err
    assert "1 of 2 points failed" in result.err
    failed, finished = points_in("p.json")
    assert (failed["error"], failed["correct"]) == ("planted", False if status == 1 else None)
    assert (finished["error"], finished["correct"]) == (None, True)

    assert run("explore xnet --n 20 --export p.sv").status == status
    assert not Path("p.sv").exists()


@pytest.mark.usefixtures("stand_in_area")
def test_users_text_stays_text_in_a_csv_file_and_a_command(run):
    result = run(f"explore {XNET} --operands large =1+1 --csv - --export $(a).sv")
    rows = list(csv.DictReader(result.out.splitlines()))
    assert [row["operands"] for row in rows] == ["large", "'=1+1"]
    assert "/$$(a).sv'" in result.err


@pytest.mark.slow
def test_a_cache_may_have_any_name(run, monkeypatch, tmp_path):
    monkeypatch.setenv("ZYNTRU_CACHE", str(tmp_path / "my $cache #1: (a)"))
    write_operands([1, 2], [3, 1])
    assert run("mul --ring cyclic --modulus 16 --engine xnet a b").out == "5 7\n"


def test_the_front_is_per_ring_and_kind_of_operand():
    def point(luts, cycles, n=64, correct=True, engine="xnet"):
        figures = {"equivalent_luts": luts, "cycles": cycles, "logic_ns": 2.0}
        return Point(engine, {"ring": "cyclic", "n": n, "q": 2}, correct, **figures)

    front = [point(1, 9), point(5, 5), point(9, 1), point(50, 50, n=128)]
    front.append(point(2, 2, engine="sparse"))
    assert pareto_front([*front, point(5, 6), point(6, 5), point(1, 1, correct=False)]) == front


def test_finished_steps_are_kept_and_unfinished_ones_are_not(tmp_path, monkeypatch):
    monkeypatch.setenv("ZYNTRU_CACHE", str(tmp_path))
    source, calls = tmp_path / "source", []

    def find(folder):
        calls.append(list(folder.iterdir()))
        (folder / "half").touch()
        workshop.run(["test", "-s", source], folder)
        return source.read_text()

    source.touch()
    with pytest.raises(DeviceError, match=r"test failed: status 1 \(see .*log.txt"):
        workshop.remembered("step", [source], find)
    with pytest.raises(DeviceError):
        workshop.remembered("step", [source], find)
    for text in "one", "one", "two", "one":
        source.write_text(text)
        assert workshop.remembered("step", [source], find) == text
    assert calls == [[]] * 4

    (tmp_path / f"step-{workshop.digest([source])}").write_text("{cut sh")
    assert workshop.remembered("step", [source], find) == "one"


def test_an_interrupt_ends_it_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("ZYNTRU_CACHE", str(tmp_path))
    command = [sys.executable, "-m", "zyntru", "explore", "--json", tmp_path / "p.json"]
    # A shell's background job ignores SIGINT, and so would its children.
    listening = ["env", "--default-signal=INT", *command]
    with subprocess.Popen(listening, stderr=subprocess.PIPE, text=True) as process:
        while not any(tmp_path.glob("*.work/log.txt")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert "interrupted" in process.communicate(timeout=20)[1]
    assert (process.returncode, (tmp_path / "p.json").exists()) == (130, False)


@pytest.mark.usefixtures("nothing_is_built")
def test_without_a_checkout_the_remedy_is_named(run, monkeypatch, tmp_path):
    monkeypatch.setattr(workshop, "HARDWARE", tmp_path)
    result = run(f"explore {XNET}")
    assert result.status == 3
    assert "ZYNTRU_CHECKOUT" in result.err


def write_operands(a, b):
    for name, values in ("a", a), ("b", b):
        Path(name).write_text(" ".join(map(str, values)))


@pytest.mark.parametrize(
    ("engine", "ring", "n", "q"),
    [
        ("xnet", "cyclic", 19, 8192),
        ("comba", "prime", 3, 7),
        ("scope1", "negacyclic", 12, 12289),
        ("scope2", "cyclic", 13, 8192),
        ("ntt", "negacyclic", 64, design("ntt", n=64, bits=40).q),
        pytest.param("ntt", "negacyclic", 4096, 2**60 - 2**14 + 1, marks=pytest.mark.slow),
        pytest.param("sparse", "cyclic", 21, 4591, marks=pytest.mark.slow),
    ],
)
def test_mul_builds_what_the_inputs_need(run, engine, ring, n, q):
    a = (
        [i % 3 - 1 + q for i in range(n)]
        if engine == "sparse"
        else [-(7**i) % 10**30 for i in range(n)]
    )
    b = [q - i * i for i in range(n)]
    write_operands(a, b)
    result = run(f"mul --engine {engine} --ring {ring} --modulus {q} a b")
    assert (result.status, result.err) == (0, "")
    assert list(map(int, result.out.split())) == reference.product(a, b, ring, q)


@pytest.mark.usefixtures("nothing_is_built")
@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("sparse --ring cyclic --modulus 2048", "one operand with coefficients of -1, 0 and 1"),
        ("sparse --ring prime --modulus 2048", "only rotates"),
        ("ntt --ring negacyclic --modulus 2048", "2048 is not prime"),
        ("scope1 --ring cyclic --modulus 0", "q must be from 2"),
        ("xnet --ring cyclic --modulus 17 --backend software", "leave out --backend"),
        ("x-net --ring cyclic --modulus 17", "did you mean 'xnet'"),
    ],
)
def test_mul_refuses_what_the_engine_cannot_do(run, words, reason):
    write_operands(range(16), range(16))
    result = run(f"mul --engine {words} a b")
    assert (result.status, result.out) == (2, "")
    assert reason in result.err


@pytest.mark.slow
def test_the_default_exploration_has_every_engine(run):
    assert run("explore --json p.json --plot p.png").status == 0
    points = {point["engine"]: point for point in points_in("p.json")}
    assert all(point["correct"] and point["lut"] > 100 for point in points.values())
    assert {engine: point["dsp"] for engine, point in points.items()} == {
        **{
            "toeplitz": 108,
            "xnet": 64,
            "comba": 1,
            "sparse": 0,
            "scope1": 0,
            "scope2": 0,
            "ntt": 3,
        },
        **{"symmetric-comba": 2, "karatsuba": 1},
    }
    assert points["karatsuba"]["mhz"] == points["symmetric-comba"]["mhz"] == 150
    assert points["comba"]["fits"] == ["Z-7010", "Z-7020"]
    assert points["toeplitz"]["fits"] == ["Z-7020"]
    assert points["ntt"]["transform_cycles"] < points["ntt"]["cycles"] / 3


@pytest.mark.slow
def test_a_kem_is_timed_where_the_engine_serves_one(run):
    words = "xnet --preset ntruhps2048509 --operands ternary --folding 8 --width 8"
    result = run(f"explore {words} --no-synthesis --json p.json")
    (point,) = points_in("p.json")
    assert list(point["scheme_microseconds"]) == ["keygen", "encaps", "decaps"]
    assert point["products_offloaded"] > point["products_in_software"] > 0
    assert "ntruhps2048509" in result.out
