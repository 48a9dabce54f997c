"""What the two other methods for the NTT share: the engine's factors, and its bench's operands."""

import random

from zyntru.engines import conformance, reference
from zyntru.engines.studies.kinds import Parameters, Study
from zyntru.rtl.catalogue import Choices, transform_ring, transform_root
from zyntru.rtl.designs import design, with_ring_of


def choose_ring(preset: str | None, given: Parameters) -> tuple[Choices, int, int]:
    """The choices so far, n and q."""
    choices = Choices(with_ring_of(preset, given))
    _, n, q = transform_ring(choices)
    transform_root(choices, n, q)
    return choices, n, q


def factors(study: Study) -> list[int]:
    """Factor k is the root to the power of k's bits reversed."""
    n, q, root = map(study.number, ["n", "q", "root"])
    return [pow(root, int(f"{k:0{n.bit_length() - 1}b}"[::-1], 2), q) for k in range(n)]


def cases(study: Study) -> dict[str, tuple[list[int], list[int]]]:
    """Each input, from 0 to q - 1, and its transform."""
    n, q, root = map(study.number, ["n", "q", "root"])
    operands = conformance.Operands(design("ntt", n=n, q=q), random.Random(1))
    return {
        name: ([value % q for value in values], reference.transform(values, q, root))
        for name, _, values in operands.cases(ternary=False)
    }
