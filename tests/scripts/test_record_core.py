"""The core's ROM is what the schemes send to the fabric today."""

import pytest

from record_core.assembler import Assembler
from record_core.programs import package
from zyntru import core
from zyntru.core.interface import Segment


def test_the_rom_is_fresh():
    assert package() == core.designs.EVERYTHING.read_text(), "run `make generate`"


def test_the_design_with_everything_is_the_recorded_one():
    assert (
        core.design().package().split("\n")[1:]
        == core.designs.EVERYTHING.read_text().split("\n")[2:]
    )


def test_bytes_that_do_not_fit_the_memory_are_not_recorded():
    with pytest.raises(ValueError, match="more room"):
        Assembler({Segment.PUBLIC_KEY: 2409})
    with pytest.raises(ValueError, match="reach into the keys"):
        Assembler({}, first_free=10_000).allocate(1000)
