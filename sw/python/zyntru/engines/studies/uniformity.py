"""Pearson's chi-squared tests on samples of trits. Each returns a p-value.

`samples` has a row of residues mod 3 for each sample, and `chances` each residue's probability.
"""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Samples = NDArray[np.int64]


def p_value(statistic: float, freedom: int) -> float:
    """The chance of a larger statistic, by the recurrence of the incomplete gamma function."""
    if statistic <= 0:
        return 1.0
    half, first = statistic / 2, freedom % 2 / 2
    shapes = (first + step for step in range(freedom // 2))
    terms = (math.exp(shape * math.log(half) - half - math.lgamma(shape + 1)) for shape in shapes)
    return min(1.0, freedom % 2 * math.erfc(math.sqrt(half)) + math.fsum(terms))


def _statistic(counts: ArrayLike, expected: ArrayLike) -> float:
    return float((np.subtract(counts, expected) ** 2 / np.asarray(expected)).sum())


def balance(samples: Samples) -> float:
    """That -1, 0 and 1 are equally common."""
    return p_value(_statistic(np.bincount(samples.ravel(), minlength=3), samples.size / 3), 2)


def places(samples: Samples, chances: Sequence[float], fixed_weight: bool) -> float:
    """That every place has each residue as often as it should."""
    count, n = samples.shape
    residues = [residue for residue in range(3) if chances[residue]]
    statistic = sum(
        _statistic((samples == residue).sum(axis=0), count * chances[residue])
        for residue in residues
    )
    # With a fixed weight the last place follows from the others.
    free_places = n - fixed_weight
    return p_value(statistic * free_places / n, free_places * (len(residues) - 1))


def arrangements(samples: Samples, chances: Sequence[float], fixed_weight: bool) -> float:
    """That every whole sample is as common as it should be. n must be small."""
    count, n = samples.shape
    seen = Counter(map(tuple, samples.tolist()))
    weights = {
        each: math.prod(chances[residue] for residue in each)
        for each in itertools.product(range(3), repeat=n)
        if not fixed_weight or all(each.count(r) == round(n * chances[r]) for r in range(3))
    }
    expected = np.array(list(weights.values())) * count / sum(weights.values())
    return p_value(_statistic([seen[each] for each in weights], expected), len(weights) - 1)
