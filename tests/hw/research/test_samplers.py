"""The four samplers of the explorer, and the tests of their distributions."""

import csv
import json
import random
from dataclasses import replace
from unittest.mock import ANY

import numpy as np
import pytest

from support.models import sorter
from support.planted import Fault
from zyntru import engines
from zyntru.engines.studies import sampler_models, samplers, uniformity
from zyntru.errors import CheckFailed
from zyntru.rtl import workshop

slow = pytest.mark.slow
THIRDS = samplers.THIRDS


def explored(name, **parameters):
    (point,) = engines.explore([engines.study(name, **parameters)], with_synthesis=False)
    assert (point.correct, point.error) == (True, None)
    return point


@pytest.mark.parametrize(
    ("statistic", "freedom", "p"),
    # From the NIST/SEMATECH e-Handbook's table of the distribution's critical values.
    [
        (3.841, 1, 0.05),
        (13.816, 2, 0.001),
        (11.070, 5, 0.05),
        (112.329, 80, 0.01),
        (135.978, 89, 0.001),
    ],
)
def test_p_values_are_the_published_ones(statistic, freedom, p):
    assert uniformity.p_value(statistic, freedom) == pytest.approx(p, rel=0.002)


def shuffled(count, trits, place_for):
    """Each trit in turn swaps with the one at the place that is drawn for it."""
    samples = np.tile(trits, (count, 1))
    rows = np.arange(count)
    for i in range(1, len(trits)):
        j = place_for(i, count)
        samples[rows, i], samples[rows, j] = samples[rows, j], samples[rows, i].copy()
    return samples


def test_the_tests_tell_a_fair_shuffle_from_the_usual_mistakes():
    draw, trits = np.random.default_rng(1).integers, [1, 1, 2, 2, 0, 0]
    ways = {
        "fair": lambda i, count: draw(i + 1, size=count),
        "never its own place": lambda i, count: draw(i, size=count),
        "any place": lambda _, count: draw(6, size=count),
        "modulo": lambda i, count: draw(8, size=count) % (i + 1),
    }
    for name, way in ways.items():
        samples = shuffled(20_000, trits, way)
        for test in uniformity.places, uniformity.arrangements:
            assert (test(samples, THIRDS, True) > samplers.SIGNIFICANCE) == (name == "fair"), name


def test_only_arrangements_show_that_neighbours_depend_on_each_other():
    samples = np.random.default_rng(1).integers(3, size=(20_000, 4))
    samples[::10, 1] = samples[::10, 0]
    assert uniformity.arrangements(samples, THIRDS, False) < samplers.SIGNIFICANCE
    assert min(uniformity.places(samples, THIRDS, False), uniformity.balance(samples)) > 0.01


def test_p_values_of_fair_samples_are_uniform():
    """A wrong count of the degrees of freedom would crowd them at one end."""
    generator = np.random.default_rng(1)
    runs = [generator.permuted(np.tile([1, 2, 0, 0], (200, 1)), axis=1) for _ in range(400)]
    for test in uniformity.places, uniformity.arrangements:
        assert 0.45 < np.mean([test(run, (0.5, 0.25, 0.25), True) for run in runs]) < 0.55


def test_the_model_of_sorting_is_the_units():
    data = random.Random(1).randbytes(8 * 320)
    trits = sampler_models.sorting(np.frombuffer(data, "<u8").tolist(), 676, 254)
    assert trits == [trit % 3 for trit in sorter.fixed_type(data, 676, 254)]


def test_no_research_option_is_in_the_coprocessor():
    assert [path for path in workshop.sources() if "research" in path.parts] == []


def test_rejection_takes_a_third_of_the_bits_of_modulo_and_has_no_bias():
    modulo, rejection = explored("modulo", n=256), explored("rejection", n=256)
    assert (modulo.random_bits, modulo.most_cycles, modulo.hazards) == (8 * 256, modulo.cycles, [])
    assert modulo.p_values["balance"] < samplers.SIGNIFICANCE < rejection.p_values["balance"]
    # A trit takes 4/3 candidates, and up to a word and a half go unused.
    assert 0 < rejection.random_bits - 256 * 8 / 3 < 96
    assert (rejection.hazards, rejection.most_cycles > rejection.cycles) == (
        ["variable time"],
        True,
    )


@slow
def test_fisher_yates_takes_fewer_bits_than_the_slides_and_than_sorting():
    sorting, shuffle = (
        explored(name, preset="ntruhps4096821") for name in ("sorting", "fisher-yates")
    )
    assert sorting.parameters == shuffle.parameters == {"n": 820, "weight": 510}
    assert 0 <= sorting.random_bits - 30 * 820 < 64
    assert (sorting.hazards, sorting.most_cycles) == ([], sorting.cycles)
    assert shuffle.hazards == ["variable time", "secret addresses"]
    assert shuffle.random_bits < 12_300


@slow
@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        *(
            ("rejection", {"n": n, "width": width})
            for n, width in [(2, 8), (1536, 8), (41, 1), (9, 4)]
        ),
        *(
            ("fisher-yates", {"n": n, "weight": weight})
            for n, weight in [(2, 2), (1536, 2), (65, 64)]
        ),
        ("sorting", {"n": 33, "weight": 32}),
    ],
)
def test_extreme_sizes(name, parameters):
    assert min(explored(name, **parameters).p_values.values()) > samplers.SIGNIFICANCE


@slow
def test_planted_faults_are_found(tmp_path, monkeypatch):
    study = engines.study("fisher-yates", n=40)
    circuit = samplers.circuit(study)
    fault = Fault("zyntru_fisher_yates_sampler.sv", "j_q > i_q ?", "j_q >= i_q && i_q != 0 ?")
    program = samplers.build(replace(circuit, rtl=fault.plant(circuit.rtl, tmp_path)))
    with pytest.raises(CheckFailed, match="is not the model's"):
        samplers.measure(study, program)

    # A model could share the mistake.
    method = samplers.METHODS[study.engine]
    monkeypatch.setitem(samplers.METHODS, study.engine, replace(method, model=lambda *_: ANY))
    with pytest.raises(CheckFailed, match="rejects the distribution"):
        samplers.measure(study, program)

    monkeypatch.setitem(samplers.METHODS, study.engine, replace(method, hazards=()))
    with pytest.raises(CheckFailed, match="the cycles depend"):
        samplers.measure(study, samplers.build(circuit))


@slow
def test_the_reports_have_area_and_hazards():
    points = engines.explore(engines.sweep(list(samplers.METHODS))[0], jobs=1)
    luts = {point["engine"]: point["lut"] for point in json.loads(engines.to_json(points))}
    assert 0 < luts["fisher-yates"] < luts["sorting"] / 4
    rows = csv.DictReader(engines.to_csv(points).splitlines())
    assert [row["hazards"] for row in rows] == [
        "",
        "variable time",
        "",
        "variable time, secret addresses",
    ]
    assert "variable time, secret addresses" in engines.table(points)
